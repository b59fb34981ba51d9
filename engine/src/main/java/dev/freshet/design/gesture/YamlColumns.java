package dev.freshet.design.gesture;

import dev.freshet.design.Design;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.DraftAccount;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.design.text.TextEdit;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The names of a column in feeds, in the rows of tests, and in the SQL of scenarios and tests. */
final class YamlColumns {
  private final DraftAccount account;
  private final Design design;
  private final ColumnUses uses;
  private final String name;
  private final String spelt;
  private final List<TextEdit> edits = new ArrayList<>();

  private YamlColumns(
      DraftAccount account, Design design, ColumnUses uses, String name, String spelt) {
    this.account = account;
    this.design = design;
    this.uses = uses;
    this.name = name;
    this.spelt = spelt;
  }

  static void rename(Draft draft, Design before, ColumnUses uses, String name, String spelt) {
    try (var account = new DraftAccount(before)) {
      var columns = new YamlColumns(account, before, uses, name, spelt);
      for (String scenario : before.snapshot().scenarioNames()) {
        YamlLinks.parse(before, before.snapshot().scenarioFile(scenario))
            .ifPresent(columns::inScenario);
      }
      for (String test : before.snapshot().testFiles()) {
        YamlLinks.parse(before, test).ifPresent(columns::inTest);
      }
      draft.apply(columns.edits.stream().distinct().toList());
    }
  }

  private void inScenario(YamlNode root) {
    YamlLinks.sqlValues(root).forEach(node -> inSql(node, "", ""));
    for (YamlNode feed :
        root.get("feeds").filter(YamlNode::isList).map(YamlNode::items).orElse(List.of())) {
      Optional<YamlNode> table =
          Optional.of(feed).filter(YamlNode::isMapping).flatMap(keys -> keys.get("into"));
      if (table.filter(this::isRenamedIn).isPresent()) {
        feed.get("key").ifPresent(this::asName);
        for (YamlNode.Entry column :
            feed.get("columns")
                .filter(YamlNode::isMapping)
                .map(YamlNode::entries)
                .orElse(List.of())) {
          asName(column.key());
          if (column.value().isText()) {
            inSql(column.value(), "SELECT (", ") FROM " + table.get().text());
          }
        }
      }
    }
  }

  private void inTest(YamlNode root) {
    YamlLinks.sqlValues(root).forEach(node -> inSql(node, "", ""));
    Stream.of("given", "expect")
        .flatMap(key -> root.get(key).filter(YamlNode::isMapping).stream())
        .flatMap(tables -> tables.entries().stream())
        .filter(table -> isRenamedIn(table.key()))
        .forEach(table -> inRows(table.value()));
    for (YamlNode change :
        root.get("changes").filter(YamlNode::isList).map(YamlNode::items).orElse(List.of())) {
      if (change.isMapping()
          && Stream.of("insert", "update", "delete")
              .flatMap(key -> change.get(key).stream())
              .anyMatch(this::isRenamedIn)) {
        Stream.of("rows", "where", "set")
            .flatMap(key -> change.get(key).stream())
            .forEach(this::inRows);
      }
    }
  }

  private void inRows(YamlNode rows) {
    (rows.isList() ? rows.items() : List.of(rows))
        .stream()
            .filter(YamlNode::isMapping)
            .flatMap(row -> row.entries().stream())
            .forEach(cell -> asName(cell.key()));
  }

  private boolean isRenamedIn(YamlNode table) {
    return nameIn(table)
        .flatMap(named -> design.find(ObjectKind.TABLE, named))
        .filter(object -> uses.renamedIn().contains(object.id()))
        .isPresent();
  }

  private void asName(YamlNode node) {
    nameIn(node)
        .filter(named -> named.last().equals(name))
        .ifPresent(named -> edits.addAll(YamlLinks.rewrite(node, List.of(named.span()), spelt)));
  }

  private static Optional<Name> nameIn(YamlNode node) {
    try {
      return node.isText() ? Optional.of(Parser.name(node.text())) : Optional.empty();
    } catch (SqlException _) {
      return Optional.empty();
    }
  }

  /** Renames in a value that is SQL once it stands between two texts. */
  private void inSql(YamlNode node, String opening, String closing) {
    Source value = SqlText.typed(node.text());
    Scope scope = design.settings().scope();
    List<Span> places = new ArrayList<>();
    for (Statement whole : Parser.script(SqlText.typed(opening + node.text() + closing))) {
      for (Statement statement : Trees.walk(whole)) {
        for (ColumnUses.Use use : uses.in(statement, account.analyse(statement, scope))) {
          int start = use.place().start() - opening.length();
          places.add(value.span(start, start + use.place().text().length()));
        }
      }
      scope = whole instanceof Command.Use use ? scope.after(use) : scope;
    }
    edits.addAll(YamlLinks.rewrite(node, places.stream().distinct().toList(), spelt));
  }
}
