package dev.freshet.export.migration;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.export.script.ScriptWriter;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/** Writes the RENAME TO statements of a migration. */
record ObjectRenames(DesignDifference difference) {
  /**
   * Renames databases, schemas and warehouses, and moves aside each object whose old name another
   * is to have. The rest waits for its turn, since its schema may be new.
   */
  void writeFirst(ScriptWriter script) {
    List<DesignObject> renamed =
        difference.before().objects().stream()
            .filter(old -> difference.renames().isRenamed(old.id()))
            .sorted(Comparator.comparingInt(old -> old.id().parts().size()))
            .toList();
    for (List<DesignObject> level :
        renamed.stream()
            .collect(groupingBy(old -> old.id().parts().size(), TreeMap::new, toList()))
            .values()) {
      for (DesignObject old : level) {
        ObjectId name = difference.renames().inRenamedContainer(old.id());
        if (!waitingName(old).equals(name)) {
          script.asOwnerOf(old, rename(old, name, waitingName(old)));
        }
      }
      level.stream()
          .filter(old -> !old.kind().livesInSchema())
          .forEach(old -> script.asOwnerOf(old, finalRename(old)));
    }
    script.gap();
  }

  /** The statement, if any, that gives an object in a schema its name. */
  List<String> of(DesignObject object) {
    return difference
        .was(object)
        .filter(old -> old.kind().livesInSchema() && difference.renames().isRenamed(old.id()))
        .map(this::finalRename)
        .stream()
        .toList();
  }

  private String finalRename(DesignObject old) {
    return rename(old, waitingName(old), difference.renames().newIdOf(old.id()));
  }

  private ObjectId waitingName(DesignObject old) {
    ObjectId name = difference.renames().inRenamedContainer(old.id());
    return difference.after().has(name) ? name.named(name.name() + "_RENAMING") : name;
  }

  private static String rename(DesignObject object, ObjectId from, ObjectId to) {
    return "ALTER " + object.kind().keyword() + " " + from + " RENAME TO " + to;
  }
}
