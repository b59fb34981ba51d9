package dev.freshet.project;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user says of a project, over what its files say.
 *
 * @param folders where the scripts are, if not where the tool's settings put them
 * @param variables for templates, placeholders and {@code env_var}: text, numbers, lists and maps
 * @param target of a DCM project
 */
public record ProjectOptions(
    @Nullable Tool tool,
    List<String> folders,
    Map<String, Object> variables,
    @Nullable String target) {
  public static final ProjectOptions NONE = new ProjectOptions(null, List.of(), Map.of(), null);
}
