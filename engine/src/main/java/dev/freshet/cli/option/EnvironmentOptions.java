package dev.freshet.cli.option;

import dev.freshet.design.Design;
import dev.freshet.design.ProjectSettings;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.InputException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that give a design's variables their values. */
public final class EnvironmentOptions {
  @Option(
      names = "--env",
      paramLabel = "NAME",
      description = "An environment of freshet.yaml, or a target of a DCM project.")
  private @Nullable String environment;

  @Option(
      names = "--var",
      paramLabel = "NAME=VALUE",
      description = "A value for a variable, or for env_var in a template.")
  private Map<String, String> variables = new LinkedHashMap<>();

  public boolean isGiven() {
    return environment != null || !variables.isEmpty();
  }

  public Design designOf(Snapshot files, Path root) {
    return Design.of(withVariables(files), environment, root);
  }

  public Snapshot withVariables(Snapshot files) {
    for (String name : variables.keySet()) {
      if (!name.matches("[A-Za-z_][\\w.-]*")) {
        throw new InputException(
            "'" + name + "' cannot be the name of a variable. Write --var NAME=VALUE.");
      }
    }
    return ProjectSettings.withVariables(files, variables, environment);
  }
}
