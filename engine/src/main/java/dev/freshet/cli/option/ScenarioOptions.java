package dev.freshet.cli.option;

import dev.freshet.scenario.model.Scenario;
import picocli.CommandLine.Option;

/** The options that choose a scenario, and the rules that it runs under. */
public final class ScenarioOptions {
  @Option(
      names = "--scenario",
      paramLabel = "NAME",
      description = "A file in scenarios/, without .yaml (default: default).")
  public String name = Scenario.DEFAULT_NAME;

  @Option(
      names = "--lenient",
      description = "Only warn of rules about privileges and the layout of task graphs.")
  public boolean lenient;
}
