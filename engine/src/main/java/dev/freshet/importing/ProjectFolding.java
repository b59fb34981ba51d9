package dev.freshet.importing;

import dev.freshet.design.Design;
import dev.freshet.design.FoldedProject;
import dev.freshet.design.ProjectSettings;
import dev.freshet.design.Scope;
import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Source;
import dev.freshet.project.ScriptProject;
import dev.freshet.project.ToolSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Folds a project where it is. An import is the same, and then writes the result out. */
public final class ProjectFolding implements FoldedProject.Folding {
  @Override
  public FoldedProject fold(Snapshot files, @Nullable String environment, @Nullable Path root) {
    ScriptProject project = ProjectSettings.scriptsOf(files, environment);
    Settings stated = ProjectSettings.settingsOf(files, environment);

    SortedMap<String, String> base =
        new TreeMap<>(Map.of(Snapshot.SETTINGS, settings(files, stated, project, environment)));
    files
        .texts()
        .forEach((path, text) -> {
          if (path.startsWith(Snapshot.OWN_STAND_INS)) {
            base.put(Snapshot.STAND_INS + path.substring(Snapshot.OWN_STAND_INS.length()), text);
          }
        });
    Path own = root == null ? null : root.resolve(Snapshot.OWN_FOLDER);

    return Importer.inPlace(
        new Snapshot(base),
        project,
        (snapshot, text) -> Design.of(snapshot, environment, own, source -> shown(source, text)));
  }

  private static Source shown(Source folded, PipelineText text) {
    if (!folded.name().startsWith(Snapshot.STAND_INS)) {
      return text.shown(folded);
    }
    var own =
        new Source(
            Snapshot.OWN_STAND_INS + folded.name().substring(Snapshot.STAND_INS.length()),
            folded.text());
    return folded.shownAs(span -> own.span(span.start(), span.end()));
  }

  /** Those of a workspace that means the same, with the environment's own at the top. */
  private static String settings(
      Snapshot files, Settings stated, ScriptProject project, @Nullable String environment) {
    YamlNode root = YamlNode.parse(files.source(Snapshot.SETTINGS));
    String text =
        YamlEdits.remove(root, ProjectSettings.KEY)
            .orElseThrow()
            .applyTo(files.text(Snapshot.SETTINGS));
    Settings usual = Design.ofSql("").settings();
    ToolSettings tool = project.settings();
    text =
        with(
            text, List.of("database"), place(stated.database(), usual.database(), tool.database()));
    text = with(text, List.of("schema"), place(stated.schema(), usual.schema(), tool.schema()));
    text = with(text, List.of("role"), YamlEdits.scalar(Scope.spell(stated.role())));
    for (Map.Entry<String, String> variable : stated.variables().entrySet()) {
      text =
          with(
              text, List.of("variables", variable.getKey()), YamlEdits.scalar(variable.getValue()));
    }
    for (String target :
        Stream.concat(tool.targets().stream(), Stream.ofNullable(environment))
            .distinct()
            .toList()) {
      if (!stated.environments().contains(target)) {
        text = with(text, List.of("environments", target), "{}");
      }
    }
    return text;
  }

  private static String place(String stated, String usual, @Nullable String ofTool) {
    boolean fromTool =
        stated.equals(usual) && ofTool != null && ofTool.matches("[A-Za-z_][\\w$]*|\"[^\"]+\"");
    return YamlEdits.scalar(fromTool ? Objects.requireNonNull(ofTool) : Scope.spell(stated));
  }

  private static String with(String text, List<String> path, String value) {
    return YamlEdits.setAt(YamlNode.parse(new Source(Snapshot.SETTINGS, text)), path, value)
        .applyTo(text);
  }
}
