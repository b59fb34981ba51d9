package dev.freshet.design.gesture;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.CostSettings;
import dev.freshet.design.Design;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.design.Snapshot;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.design.text.TextEdit;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The names of objects in freshet.yaml, scenarios and tests. A file that is not valid is left
 * alone.
 */
final class YamlLinks {
  private static final Map<String, ObjectKind> NAMING_KEYS =
      Map.of(
          "into",
          ObjectKind.TABLE,
          "feed",
          ObjectKind.TABLE,
          "warehouse",
          ObjectKind.WAREHOUSE,
          "stream",
          ObjectKind.TABLE,
          "ignore",
          ObjectKind.TABLE,
          "like",
          ObjectKind.TABLE,
          "task",
          ObjectKind.TASK,
          "suspended",
          ObjectKind.TASK,
          "resume",
          ObjectKind.TASK);
  private static final Set<String> SQL_KEYS = Set.of("setup", "sql", "same", "none");

  /** Under these the user chooses the keys. */
  private static final Set<String> OPEN_KEYS =
      Set.of("columns", "variables", "mix", "rows", "where", "set");

  private static final int DEEPEST_KEY = 4;

  /** A single value and the key that it, or its list, stands under. */
  private record Value(String key, YamlNode node) {}

  private YamlLinks() {}

  /** Keeps or drops a task's entry under {@code suspended}. */
  static void setSuspended(Draft draft, ObjectId task, boolean suspended) {
    YamlNode root =
        parse(draft.design(), Snapshot.SETTINGS)
            .orElseThrow(() -> new Refusal("freshet.yaml has an error. Mend that first."));
    if (!suspended) {
      removeItems(draft, Snapshot.SETTINGS, "suspended", task);
      // Any member that is listed keeps a graph object suspended.
      draft
          .design()
          .graphOf(task)
          .filter(graph -> graph.object().isPresent())
          .ifPresent(graph ->
              graph
                  .tasks()
                  .forEach(member -> removeItems(draft, Snapshot.SETTINGS, "suspended", member)));
    } else if (!draft.design().isSuspended(task)) {
      draft.apply(
          YamlEdits.append(
              root, "suspended", YamlEdits.scalar(draft.design().settings().scope().nameOf(task))));
    }
  }

  /** Removes the feeds, faults and checks that are about an object. */
  static void forget(Draft draft, ObjectId id) {
    if (id.family() == ObjectKind.TASK
        && draft.design().settings().costs().taskFactors().containsKey(id.toString())) {
      draft.apply(CostSettings.setFactors(draft.design(), Collections.singletonMap(id, null)));
    }
    for (String file : yamlFiles(draft.design())) {
      List.of("suspended", "resume", "feeds", "faults", "checks", "ignore")
          .forEach(list -> removeItems(draft, file, list, id));
    }
  }

  private static void removeItems(Draft draft, String file, String key, ObjectId id) {
    YamlNode list =
        parse(draft.design(), file)
            .flatMap(root -> root.get(key))
            .filter(node -> !node.isMapping())
            .orElse(null);
    for (int i = 0; list != null && i < list.items().size(); i++) {
      if (values(key, list.items().get(i), 1).stream()
          .anyMatch(value -> nameOf(draft.design(), value, id).isPresent())) {
        draft.apply(YamlEdits.removeItem(list, i));
        removeItems(draft, file, key, id);
        return;
      }
    }
  }

  static void rename(Draft draft, Design before, ObjectId id, String typed) {
    rename(draft, before, id, last -> last, typed);
  }

  /** {@code replaced} gives the text to replace, from the last part of a name. */
  static void rename(
      Draft draft, Design before, ObjectId id, UnaryOperator<Span> replaced, String typed) {
    List<TextEdit> edits = new ArrayList<>();
    for (String file : yamlFiles(before)) {
      for (Value value : parse(before, file).map(root -> values("", root, 0)).orElse(List.of())) {
        List<Span> places =
            SQL_KEYS.contains(value.key())
                ? inSql(before, value.node().text(), id)
                : nameOf(before, value, id).stream().toList();
        edits.addAll(rewrite(value.node(), places.stream().map(replaced).toList(), typed));
      }
    }
    draft.apply(edits);
  }

  static List<YamlNode> sqlValues(YamlNode root) {
    return values("", root, 0).stream()
        .filter(value -> SQL_KEYS.contains(value.key()))
        .map(Value::node)
        .toList();
  }

  /** Replaces some words in the SQL of the scenarios. */
  static void replaceInSql(Draft draft, Function<Statement, List<Span>> places, String typed) {
    List<TextEdit> edits = new ArrayList<>();
    for (String file : yamlFiles(draft.design())) {
      for (YamlNode node :
          parse(draft.design(), file).map(YamlLinks::sqlValues).orElse(List.of())) {
        Source sql = SqlText.typed(node.text());
        edits.addAll(
            rewrite(
                node,
                Parser.script(sql).stream()
                    .flatMap(statement -> places.apply(statement).stream())
                    .filter(place -> place.source() == sql)
                    .toList(),
                typed));
      }
    }
    draft.apply(edits);
  }

  private static Optional<Span> nameOf(Design design, Value value, ObjectId id) {
    boolean fedStage = id.family() == ObjectKind.STAGE && value.key().matches("into|feed");
    boolean listedAlert =
        (id.family() == ObjectKind.ALERT || id.family() == ObjectKind.TASK_GRAPH)
            && value.key().matches("suspended|resume|task");
    if (NAMING_KEYS.get(value.key()) != id.family() && !fedStage && !listedAlert) {
      return Optional.empty();
    }
    try {
      Name name = Parser.name(value.node().text());
      return design
          .find(id.family(), name)
          .filter(object -> object.id().equals(id))
          .map(_ -> name.parts().getLast().span());
    } catch (SqlException e) {
      return Optional.empty();
    }
  }

  private static List<Span> inSql(Design design, String sql, ObjectId id) {
    Source source = SqlText.typed(sql);
    Scope scope = design.settings().scope();
    return Parser.script(source).stream()
        .flatMap(statement ->
            Stream.concat(Reference.in(statement, scope).stream(), created(statement, scope)))
        .filter(reference -> reference.target().equals(id) && reference.span().source() == source)
        .map(Reference::span)
        .toList();
  }

  private static Stream<Reference> created(Statement statement, Scope scope) {
    if (statement instanceof Create create && !create.header().name().parts().isEmpty()) {
      Name name = create.header().name();
      return Stream.of(
          new Reference(
              Reference.Use.CREATE,
              scope.resolve(create.header().kind(), name),
              name.parts().getLast().span()));
    }
    return Stream.of();
  }

  /**
   * The n-th occurrence of a word in a value is also its n-th occurrence in the file, however YAML
   * folds the value.
   */
  static List<TextEdit> rewrite(YamlNode node, List<Span> places, String typed) {
    Span written = node.span();
    List<TextEdit> edits = new ArrayList<>();
    for (Span place : places) {
      List<Integer> inValue = occurrences(node.text(), place.text());
      List<Integer> inFile = occurrences(written.text(), place.text());
      if (inValue.size() != inFile.size()
          || !inValue.contains(place.start())
          || (typed + place.text()).contains("\"")) {
        String value = node.text();
        for (TextEdit edit :
            TextEdit.fromLastToFirst(
                places.stream().map(each -> TextEdit.replace(each, typed)).toList())) {
          value = edit.applyTo(value);
        }
        return List.of(TextEdit.replace(written, YamlEdits.scalar(value)));
      }
      int start = written.start() + inFile.get(inValue.indexOf(place.start()));
      edits.add(
          TextEdit.replace(
              written.source().span(start, start + place.text().length()),
              Renaming.spelling(place.text(), typed)));
    }
    return edits;
  }

  private static List<Integer> occurrences(String text, String word) {
    return Pattern.compile(word, Pattern.LITERAL)
        .matcher(text)
        .results()
        .map(found -> found.start())
        .toList();
  }

  private static List<Value> values(String key, YamlNode node, int depth) {
    if (depth > DEEPEST_KEY || OPEN_KEYS.contains(key)) {
      return List.of();
    } else if (node.isMapping() && key.matches("given|expect")) {
      return node.entries().stream().map(entry -> new Value("into", entry.key())).toList();
    } else if (node.isText() && key.matches("insert|update|delete|put")) {
      return List.of(new Value("into", node));
    } else if (node.isMapping() && (key.equals(CostSettings.TASKS) || key.equals("returned"))) {
      return node.entries().stream().map(entry -> new Value("task", entry.key())).toList();
    } else if (node.isMapping()) {
      // A fault's key resume names no task.
      return node.entries().stream()
          .filter(entry -> depth == 0 || !entry.key().text().equals("resume"))
          .flatMap(entry -> values(entry.key().text(), entry.value(), depth + 1).stream())
          .toList();
    } else if (node.isList()) {
      return node.items().stream().flatMap(item -> values(key, item, depth + 1).stream()).toList();
    }
    return node.isText() ? List.of(new Value(key, node)) : List.of();
  }

  static List<String> yamlFiles(Design design) {
    Snapshot snapshot = design.snapshot();
    return Stream.concat(
            Stream.of(Snapshot.SETTINGS),
            Stream.concat(
                snapshot.scenarioNames().stream().map(snapshot::scenarioFile),
                snapshot.testFiles().stream()))
        .toList();
  }

  static Optional<YamlNode> parse(Design design, String file) {
    try {
      YamlNode root = YamlNode.parse(design.snapshot().source(file));
      // Reading the values finds what is wrong further in.
      values("", root, 0);
      return Optional.of(root).filter(found -> found.isEmpty() || found.isMapping());
    } catch (InputException e) {
      return Optional.empty();
    }
  }
}
