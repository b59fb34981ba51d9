package dev.freshet.export.rehearsal;

import dev.freshet.catalog.Catalog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.GraphDefinition;
import dev.freshet.catalog.GraphMembers;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.StreamDefinition;
import dev.freshet.catalog.TableDefinition;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What each object of an account is, by its name. One that is replaced by its like has not changed.
 */
record Blueprints(Map<ObjectId, List<Object>> byName) {
  static Blueprints of(Catalog catalog) {
    Map<ObjectId, List<Object>> all = new LinkedHashMap<>();
    for (CatalogObject object : catalog.everything()) {
      if (!object.isDropped() && !object.isTemporary() && object.kind() != ObjectKind.ACCOUNT) {
        Map<String, String> properties = new HashMap<>(object.state().properties());
        properties.remove("COMMENT");
        all.computeIfAbsent(ObjectId.of(object), _ -> new ArrayList<>())
            .add(List.of(object.owner(), properties, formOf(object, catalog)));
      }
    }
    all.replaceAll((_, overloads) -> List.of(Set.copyOf(overloads)));
    return new Blueprints(all);
  }

  private static Object formOf(CatalogObject object, Catalog catalog) {
    return switch (object.definition()) {
      case TaskDefinition task ->
          List.of(
              wordsOf(
                  task.body().statement() instanceof Command.ExecuteImmediate quoted
                          && quoted.parsed() != null
                      ? quoted.parsed().span().text()
                      : task.body().text()),
              wordsOf(String.valueOf(task.condition())),
              Stream.concat(task.predecessors().stream(), Stream.ofNullable(task.finalizes()))
                  .map(id -> catalog.get(id).fullName())
                  .sorted()
                  .toList());
      case GraphDefinition graph ->
          List.of(
              graph.defaults(),
              wordsOf(String.valueOf(graph.condition())),
              new GraphMembers(catalog)
                  .committed(graph).stream()
                      .map(CatalogObject::fullName)
                      .collect(Collectors.toSet()));
      case Definition.Routine routine ->
          List.of(routine.signature(), wordsOf(String.valueOf(routine.bodyText())));
      case Definition.View view -> wordsOf(view.query().text());
      case Definition.Alert alert -> wordsOf(alert.condition() + " " + alert.action());
      case Definition.Pipe pipe -> wordsOf(pipe.copy().text());
      case TableDefinition table ->
          List.of(
              object.id(),
              table.columns().stream()
                  .map(column ->
                      List.of(
                          column.name(),
                          column.type(),
                          column.notNull(),
                          String.valueOf(column.defaultValue())))
                  .toList(),
              table.checks());
      case StreamDefinition _ -> object.id();
      case Definition.Plain _, Definition.Unsupported _ -> object.definition();
    };
  }

  private static String wordsOf(String text) {
    return text.replaceAll("[\\s;]+", " ").strip();
  }

  /** The objects that are new, gone or different in a later state of the account. */
  Set<ObjectId> changedIn(Blueprints later) {
    return Stream.concat(byName.keySet().stream(), later.byName.keySet().stream())
        .filter(name -> !Objects.equals(byName.get(name), later.byName.get(name)))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
