package dev.freshet.scenario.judge;

import dev.freshet.account.history.FileLoad;
import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The objects that a scenario lists under {@code may_fail}, by their full names. */
public record MayFail(Set<String> names) {
  private static final List<ObjectKind> KINDS =
      List.of(ObjectKind.TASK, ObjectKind.ALERT, ObjectKind.PIPE, ObjectKind.TABLE);

  /**
   * Throws an {@link InputException} for a name that matches no object.
   *
   * @param isMadeLater whether a step may yet create an object of some name
   */
  public static MayFail of(
      Design design, ScenarioFile file, Catalog catalog, Predicate<String> isMadeLater) {
    List<String> written = file.scenario().mayFail();
    Set<String> names = new HashSet<>();
    for (int i = 0; i < written.size(); i++) {
      Name name = Parser.name(written.get(i));
      List<ObjectId> known =
          catalog.everything().stream()
              .filter(object ->
                  KINDS.contains(Catalog.namespaceOf(object.kind())) && !object.isDropped())
              .map(ObjectId::of)
              .toList();
      List<ObjectId> meant =
          KINDS.stream()
              .map(kind ->
                  design
                      .find(kind, name)
                      .map(DesignObject::id)
                      .orElse(design.settings().scope().resolve(kind, name)))
              .filter(id -> known.contains(id) || isMadeLater.test(id.name()))
              .toList();
      if (meant.isEmpty()) {
        throw file.item("may_fail", i)
            .error(
                "No task, alert, pipe, table or stream is called " + written.get(i) + ".",
                Suggestions.didYouMean(name.last(), known.stream().map(ObjectId::name).toList()));
      }
      meant.forEach(id -> names.add(id.toString()));
    }
    return new MayFail(names);
  }

  boolean has(@Nullable String name) {
    return name != null && names.contains(name);
  }

  /** A load can be listed by its pipe, by its table, or by a task that fills the table. */
  boolean has(FileLoad load, Design design) {
    return has(load.pipe())
        || has(load.table())
        || (load.pipe() == null
            && design.objects(ObjectKind.TASK).stream()
                .filter(task -> has(task.id().toString()))
                .flatMap(task -> design.beyond(task.id(), Edge.Kind.WRITE).stream())
                .anyMatch(table -> table.toString().equals(load.table())));
  }
}
