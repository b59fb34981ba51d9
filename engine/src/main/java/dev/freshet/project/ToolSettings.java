package dev.freshet.project;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a project's tool is told. Paths are within the project's folder, and those of folders are
 * empty or end in a slash.
 *
 * @param file the one that says all this, if there is one
 * @param folders where the scripts are
 * @param templates for each start of a name that a template may import, the folder that it means
 * @param database where each script starts, if that is said
 * @param targets those of a DCM project
 */
public record ToolSettings(
    Tool tool,
    @Nullable String file,
    List<String> folders,
    Map<String, String> templates,
    Map<String, Object> variables,
    @Nullable String database,
    @Nullable String schema,
    List<String> targets) {
  static ToolSettings unstated(Tool tool) {
    return new ToolSettings(
        tool, null, List.of(""), Map.of("", ""), Map.of(), null, null, List.of());
  }

  ToolSettings in(List<String> others) {
    return new ToolSettings(tool, file, others, templates, variables, database, schema, targets);
  }
}
