package dev.freshet.tuning;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.TaskGraph;
import dev.freshet.diagnostic.Words;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says in sentences all that a choice changes, by comparing the design before it and after it. */
final class TuningEffects {
  private static final int MOST_NAMED = 6;

  /** A clause that is added has nothing before, and one that is removed nothing after. */
  private record Edit(String clause, @Nullable String before, @Nullable String after) {
    String madeTo(String objects) {
      if (after == null) {
        return "Removes " + clause + " " + before + " from " + objects + ".";
      }
      return before == null
          ? "Sets " + clause + " of " + objects + " to " + after + "."
          : "Changes " + clause + " of " + objects + " from " + before + " to " + after + ".";
    }
  }

  private TuningEffects() {}

  static List<String> between(Design before, Design after, ObjectId subject) {
    Map<Edit, List<String>> objectsByChange = new LinkedHashMap<>();
    List<String> others = new ArrayList<>();
    for (DesignObject now : after.objects()) {
      DesignObject old = before.find(now.id()).orElse(null);
      if (old == null) {
        others.add(
            "Adds the "
                + now.noun()
                + " "
                + now.name()
                + ", with "
                + Words.list(
                    clausesOf(now).entrySet().stream()
                        .map(clause -> clause.getKey() + " " + clause.getValue())
                        .toList())
                + ".");
      } else if (!old.span().text().equals(now.span().text())) {
        changes(clausesOf(old), clausesOf(now))
            .forEach(change ->
                objectsByChange.computeIfAbsent(change, _ -> new ArrayList<>()).add(now.name()));
        List<String> bystanders =
            now.kind() == ObjectKind.WAREHOUSE ? otherUsers(after, now, subject) : List.of();
        if (!bystanders.isEmpty()) {
          others.add(
              "The new size of "
                  + now.name()
                  + " also holds for "
                  + Words.some(bystanders, MOST_NAMED)
                  + ".");
        }
      }
    }
    return Stream.concat(
            objectsByChange.entrySet().stream()
                .map(change -> change.getKey().madeTo(Words.some(change.getValue(), MOST_NAMED))),
            others.stream())
        .toList();
  }

  private static List<Edit> changes(Map<String, String> before, Map<String, String> after) {
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .filter(clause -> !Objects.equals(before.get(clause), after.get(clause)))
        .map(clause -> new Edit(clause, before.get(clause), after.get(clause)))
        .toList();
  }

  /** Its properties, those that it gives its tasks, and its WHEN. */
  private static Map<String, String> clausesOf(DesignObject object) {
    Map<String, String> clauses = new LinkedHashMap<>();
    for (Property property : object.definition().header().properties()) {
      clauses.put(property.name().text(), property.value().span().text());
    }
    if (object.definition() instanceof Create.Graph graph && graph.defaults() != null) {
      graph
          .defaults()
          .value()
          .forEach(property ->
              clauses.put("the default " + property.name().text(), property.value().span().text()));
    }
    object
        .condition()
        .ifPresent(
            condition -> clauses.put("WHEN", condition.span().text().replaceAll("\\s+", " ")));
    return clauses;
  }

  private static List<String> otherUsers(Design design, DesignObject warehouse, ObjectId subject) {
    List<ObjectId> varied = design.graphOf(subject).map(TaskGraph::tasks).orElse(List.of(subject));
    return design.objects().stream()
        .filter(object ->
            !varied.contains(object.id())
                && design
                    .property(object.id(), Setting.WAREHOUSE)
                    .flatMap(name -> design.find(ObjectKind.WAREHOUSE, Parser.name(name)))
                    .filter(warehouse::equals)
                    .isPresent())
        .map(DesignObject::name)
        .toList();
  }
}
