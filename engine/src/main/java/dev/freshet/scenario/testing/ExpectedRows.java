package dev.freshet.scenario.testing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Column;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Words;
import dev.freshet.query.run.Result;
import dev.freshet.query.run.TypedValue;
import dev.freshet.storage.Keys;
import dev.freshet.store.CheckResult;
import dev.freshet.value.Json;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import dev.freshet.verdict.RowPair;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares a table with the rows that a test expects, in any order and by the columns named. */
final class ExpectedRows {
  private static final int ROWS_KEPT = 100;

  /** A sum of floats depends on the order of its terms, in its last digits. */
  private static final MathContext FLOAT_DIGITS = new MathContext(10);

  private record Row(@Nullable Object key, List<@Nullable String> shown) {}

  private final CatalogObject table;
  private final List<Column> columns;
  private final List<Row> expected = new ArrayList<>();
  private final Session session;

  ExpectedRows(CatalogObject table, List<YamlNode> rows, Session session) {
    this.table = table;
    this.session = session;
    List<Column> named =
        rows.stream()
            .flatMap(row -> row.entries().stream())
            .map(cell -> TestValues.column(table, cell.key()))
            .distinct()
            .toList();
    this.columns = named.isEmpty() ? table.table().columns() : named;
    rows.forEach(row -> expected.add(evaluate(row)));
  }

  private Row evaluate(YamlNode row) {
    Map<Column, String> values = new HashMap<>();
    for (YamlNode.Entry cell : row.entries()) {
      Column column = TestValues.column(table, cell.key());
      values.put(column, TestValues.exactSql(cell.value(), column.type()));
    }
    Result result =
        TestAccount.at(
            row,
            () ->
                session.execute(
                    columns.stream()
                        .map(column -> values.getOrDefault(column, "NULL"))
                        .collect(joining(", ", "SELECT ", ""))));
    return rowOf(result, 0, IntStream.range(0, columns.size()).boxed().toList());
  }

  CheckResult judge(Design design) {
    List<String> names = columns.stream().map(Column::name).toList();
    Result all = session.read(table);
    List<Integer> places = names.stream().map(all.columnNames()::indexOf).toList();
    String name = "the rows of " + table.name();
    if (places.contains(-1)) {
      return CheckResult.of(
          name, false, "The task has removed the column " + names.get(places.indexOf(-1)) + ".");
    }
    List<Row> found =
        IntStream.range(0, all.rows().size()).mapToObj(row -> rowOf(all, row, places)).toList();
    List<RowPair> pairs =
        RowPair.of(
            without(expected, found),
            without(found, expected),
            RowPair.keyAmong(names, DesignColumns.keyOf(design, ObjectId.of(table))));
    if (pairs.isEmpty()) {
      return CheckResult.of(
          name, true, "It has the " + Words.count(found.size(), "row") + " expected.");
    }
    Map<String, Long> counts =
        pairs.stream()
            .collect(
                Collectors.groupingBy(ExpectedRows::noteOf, TreeMap::new, Collectors.counting()));
    return CheckResult.failed(
        name,
        "It has "
            + Words.list(
                counts.entrySet().stream()
                    .map(count -> Words.count(count.getValue(), count.getKey() + " row"))
                    .toList())
            + "."
            + (counts.containsKey("different")
                ? " An arrow leads from the expected value to the one found."
                : ""),
        names,
        pairs.stream()
            .limit(ROWS_KEPT)
            .map(pair -> new CheckResult.Evidence(noteOf(pair), pair.cells()))
            .toList());
  }

  private static String noteOf(RowPair pair) {
    return pair.note("missing", "unexpected", "different");
  }

  private Row rowOf(Result result, int row, List<Integer> places) {
    @Nullable Object[] values = new Object[places.size()];
    List<@Nullable String> shown = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      TypedValue value = result.valueAt(row, places.get(i));
      values[i] =
          value.value() instanceof Double number && Double.isFinite(number)
              ? Double.valueOf(BigDecimal.valueOf(number).round(FLOAT_DIGITS).doubleValue())
              : value.value();
      shown.add(
          values[i] != null && value.type().isSemiStructured()
              ? Json.write(requireNonNull(values[i]), session.zone())
              : Values.display(values[i], value.type(), session.zone()));
      if (value.type().kind() == SqlType.Kind.TIMESTAMP_TZ && values[i] != null) {
        // To SQL, one instant is equal under all offsets, and a task may be there to set the
        // offset.
        values[i] = Keys.forGrouping(new Object[] {values[i], shown.getLast()});
      }
    }
    return new Row(Keys.forGrouping(values), shown);
  }

  /** The rows that are left once each of the others has been matched with one of them. */
  private static List<List<@Nullable String>> without(List<Row> rows, List<Row> others) {
    Map<@Nullable Object, Integer> available = new HashMap<>();
    others.forEach(row -> available.merge(row.key(), 1, Integer::sum));
    List<List<@Nullable String>> left = new ArrayList<>();
    for (Row row : rows) {
      if (available.merge(row.key(), -1, Integer::sum) < 0) {
        left.add(row.shown());
      }
    }
    return left;
  }
}
