package dev.freshet.export.terraform;

import static java.util.Objects.requireNonNull;

import dev.freshet.design.Design;
import dev.freshet.design.workspace.WorkspaceCredentials;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Takes a design's credentials out of its Terraform file, and asks for them as variables. */
final class SecretVariables {
  private final String marker;
  private final Map<String, String> namesByValue = new LinkedHashMap<>();
  private final Design design;

  SecretVariables(Design original) {
    String unused = "FRESHET_VAR_";
    String all = String.join("\n", original.snapshot().texts().values());
    while (all.contains(unused)) {
      unused += "X";
    }
    marker = unused;
    design = original.after(WorkspaceCredentials.replaced(original.snapshot(), this::markerFor));
  }

  private String markerFor(String setting, String value) {
    String name = setting.toLowerCase(Locale.ROOT);
    for (int i = 2; namesByValue.containsValue(name); i++) {
      name = setting.toLowerCase(Locale.ROOT) + "_" + i;
    }
    namesByValue.putIfAbsent(value, name);
    return markerOf(requireNonNull(namesByValue.get(value)));
  }

  private String markerOf(String name) {
    return marker + name + "_END";
  }

  /** The design with a marker in the place of each credential. */
  Design design() {
    return design;
  }

  /** The variables whose markers some HCL holds. */
  List<String> usedIn(String hcl) {
    return namesByValue.values().stream().filter(name -> hcl.contains(markerOf(name))).toList();
  }

  /** The HCL with a variable for each marker, under their declarations. */
  String filledIn(String hcl) {
    var declarations = new StringBuilder();
    String filled = hcl;
    for (String name : usedIn(hcl)) {
      declarations
          .append(
              new Hcl("variable " + Hcl.quoted(name))
                  .set("type", "string")
                  .set("sensitive", "true"))
          .append('\n');
      // A dollar right before an interpolation would escape it.
      filled =
          filled
              .replace("$" + markerOf(name), "${\"$\"}" + markerOf(name))
              .replace(markerOf(name), "${var." + name + "}");
    }
    return declarations + filled;
  }
}
