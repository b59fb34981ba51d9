package dev.freshet.scenario.testing;

import dev.freshet.account.history.RunState;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.sql.Parser;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A test for one task, as its YAML file gives it. The parts stay nodes, so that whatever the design
 * has against one can point at it.
 *
 * @param surroundings the start, the setup and the stand-ins
 */
public record TaskTestFile(
    ScenarioFile surroundings,
    YamlNode task,
    List<Rows> given,
    List<Change> changes,
    List<YamlNode.Entry> returned,
    List<Rows> expected,
    RunState state,
    Optional<YamlNode> returns) {
  private static final int FORMAT = 1;
  private static final List<String> KEYS =
      List.of(
          "format",
          "task",
          "given",
          "changes",
          "expect",
          "state",
          "returns",
          "returned",
          "start",
          "setup",
          "stand_ins");
  private static final List<String> KINDS = List.of("insert", "update", "delete", "put", "sql");

  /** What happens to the tables between the given rows and the task's run. */
  sealed interface Change {}

  /** Rows of a table, each a mapping from columns to values. As a change, they are inserted. */
  record Rows(YamlNode table, List<YamlNode> rows) implements Change {}

  record Update(YamlNode table, YamlNode where, YamlNode set) implements Change {}

  record Delete(YamlNode table, YamlNode where) implements Change {}

  record Script(YamlNode sql) implements Change {}

  /** A file that lands on a stage. It has either a text or rows. */
  record Put(YamlNode stage, String path, Optional<String> text, List<YamlNode> rows)
      implements Change {}

  /** Throws an {@link InputException} that points at whatever is wrong. */
  public static TaskTestFile read(Source source) {
    YamlNode root = YamlNode.parse(source).requireFormat(FORMAT).allowOnly(KEYS);
    YamlNode task =
        name(
            root.get("task")
                .orElseThrow(() ->
                    root.error("A test needs a task.", "Add a line such as 'task: load_orders'.")));
    List<Rows> expected = tables(root, "expect");
    RunState state = root.get("state").map(TaskTestFile::state).orElse(RunState.SUCCEEDED);
    if (expected.isEmpty() && root.get("state").isEmpty() && root.get("returns").isEmpty()) {
      throw task.error(
          "This test expects nothing.",
          "Under 'expect', list the rows that a table should end with.");
    }
    List<YamlNode.Entry> returned = root.get("returned").map(YamlNode::entries).orElse(List.of());
    for (YamlNode.Entry entry : returned) {
      name(entry.key());
      single(entry.value());
    }
    return new TaskTestFile(
        ScenarioFile.ofTest(source),
        task,
        tables(root, "given"),
        root.get("changes").map(YamlNode::items).orElse(List.of()).stream()
            .map(TaskTestFile::change)
            .toList(),
        returned,
        expected,
        state,
        root.get("returns").map(TaskTestFile::single));
  }

  private static List<Rows> tables(YamlNode root, String key) {
    return root.get(key).map(YamlNode::entries).orElse(List.of()).stream()
        .map(table -> rows(table.key(), table.value()))
        .toList();
  }

  private static Rows rows(YamlNode table, YamlNode list) {
    return new Rows(name(table), list.items().stream().map(TaskTestFile::row).toList());
  }

  private static YamlNode row(YamlNode row) {
    Set<String> columns = new HashSet<>();
    for (YamlNode.Entry cell : mapping(row).entries()) {
      if (!columns.add(Parser.name(name(cell.key()).text()).last())) {
        throw cell.key().error("The column " + cell.key().text() + " is given twice.", "Keep one.");
      }
    }
    return row;
  }

  private static Change change(YamlNode node) {
    node.allowOnly(
        List.of(
            "insert", "update", "delete", "put", "sql", "rows", "where", "set", "path", "text"));
    List<String> kinds = KINDS.stream().filter(kind -> node.get(kind).isPresent()).toList();
    if (kinds.size() != 1) {
      throw node.error("A change needs exactly one of " + Words.list(KINDS) + ".", null);
    }
    YamlNode subject = node.require(kinds.getFirst());
    return switch (kinds.getFirst()) {
      case "insert" -> rows(subject, node.allowOnly(List.of("insert", "rows")).require("rows"));
      case "update" ->
          new Update(
              name(subject),
              row(node.allowOnly(List.of("update", "where", "set")).require("where")),
              row(node.require("set")));
      case "delete" ->
          new Delete(
              name(subject), row(node.allowOnly(List.of("delete", "where")).require("where")));
      case "put" -> put(node.allowOnly(List.of("put", "path", "rows", "text")));
      default -> {
        EmbeddedSql.readScript(node.allowOnly(List.of("sql")).require("sql"));
        yield new Script(subject);
      }
    };
  }

  private static Put put(YamlNode node) {
    YamlNode path = node.require("path");
    Optional<YamlNode> rows = node.get("rows");
    if (rows.isPresent() == node.get("text").isPresent()) {
      throw node.error("A file needs exactly one of rows and text.", null);
    } else if (rows.isPresent() && !TestFiles.takesRows(path.text())) {
      throw path.error(
          "Only a JSON, Parquet, Avro or ORC file is made of rows.",
          "End its name that way, or give its text.");
    }
    return new Put(
        name(node.require("put")),
        path.text(),
        node.get("text").map(YamlNode::text),
        rows.map(YamlNode::items).orElse(List.of()).stream().map(TaskTestFile::mapping).toList());
  }

  private static YamlNode mapping(YamlNode row) {
    if (!row.isMapping() || row.entries().isEmpty()) {
      throw row.error(
          "Expected columns with values here.", "Write them as in {id: 1, status: paid}.");
    }
    return row;
  }

  private static RunState state(YamlNode node) {
    return Stream.of(RunState.SUCCEEDED, RunState.SKIPPED, RunState.FAILED)
        .filter(state -> state.name().equalsIgnoreCase(node.text()))
        .findFirst()
        .orElseThrow(() -> node.error("Expected succeeded, skipped or failed here.", null));
  }

  private static YamlNode name(YamlNode node) {
    EmbeddedSql.readName(node);
    return node;
  }

  private static YamlNode single(YamlNode node) {
    if (!node.isText()) {
      throw node.error(
          "Expected a single value here.",
          "Put quotes round text that holds a colon or a bracket.");
    }
    return node;
  }
}
