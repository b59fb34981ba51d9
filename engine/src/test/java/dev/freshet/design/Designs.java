package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;

/** Short ways to name things in tests. */
public final class Designs {
  private Designs() {}

  public static ObjectId table(String name) {
    return ObjectId.of(ObjectKind.TABLE, List.of("DEMO", "PUBLIC", name));
  }

  public static ObjectId task(String name) {
    return ObjectId.of(ObjectKind.TASK, List.of("DEMO", "PUBLIC", name));
  }

  public static List<String> edges(Design design) {
    return design.edges().stream()
        .map(edge -> edge.from().name() + " " + edge.kind() + " " + edge.to().name())
        .toList();
  }
}
