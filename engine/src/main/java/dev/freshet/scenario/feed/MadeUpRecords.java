package dev.freshet.scenario.feed;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.DirectTable;
import dev.freshet.account.Formulas;
import dev.freshet.catalog.Column;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.TypedValue;
import dev.freshet.scenario.context.FeedRecording;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.values.MadeUpValues;
import dev.freshet.scenario.values.Need;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.value.Bytes;
import dev.freshet.value.Casts;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantObject;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes up the rows that a feed sends as messages or in files. */
final class MadeUpRecords {
  private final FeedContext feedContext;
  private final Supplier<List<Field>> template;
  private final VariantObject.Shapes shapes = new VariantObject.Shapes();
  private @Nullable Bound bound;
  private long rowsMade;
  private long rowsRecorded;

  /**
   * A field that every row has, unless the feed overrides it. If it has no SQL, it holds the row's
   * number.
   */
  record Field(String name, @Nullable String sql) {
    /** Spells the name as a producer would, which is seldom in capitals. */
    static Field of(Column column, boolean counts, Supplier<Need> need) {
      return new Field(
          Identifiers.isBare(column.name())
              ? column.name().toLowerCase(Locale.ROOT)
              : column.name(),
          counts ? null : MadeUpValues.INDEPENDENT.ofColumn(column, need));
    }
  }

  /** Fields are worked out in one order, and written in another. */
  private record Bound(Formulas formulas, List<String> names, int[] sources) {}

  MadeUpRecords(FeedContext feedContext, Supplier<List<Field>> template) {
    this.feedContext = feedContext;
    this.template = template;
  }

  static List<Field> fieldsOf(
      DirectTable table, Predicate<Column> wanted, FeedContext feedContext) {
    Column key = feedContext.feed().key() == null ? FeedRecipe.impliedKey(table, Set.of()) : null;
    return table.columns().stream()
        .filter(wanted)
        .map(column ->
            Field.of(
                column,
                column.equals(key),
                () -> feedContext.runContext().needOf(table, column.name())))
        .toList();
  }

  /** A name from the scenario as a field has it: with its case, and without quotes. */
  static String spelled(String written) {
    return written.startsWith("\"") ? Parser.name(written).last() : written;
  }

  /** An object of the values that are not null. */
  static VariantObject object(
      List<String> names, List<@Nullable Object> values, VariantObject.Shapes shapes) {
    List<String> keys = new ArrayList<>(values.size());
    List<Object> present = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      if (value != null) {
        keys.add(names.get(i));
        present.add(value);
      }
    }
    return shapes.object(keys, present);
  }

  List<String> names() {
    return bound().names();
  }

  VariantObject object(List<@Nullable Object> row) {
    return object(names(), row, shapes);
  }

  /** Each row is in the order of {@link #names}. Times and bytes are text, as in JSON. */
  List<List<@Nullable Object>> next(long count) {
    List<List<@Nullable Object>> rows = nextTyped(count);
    rows.forEach(row ->
        row.replaceAll(value ->
            value instanceof Temporal || value instanceof Bytes
                ? Casts.text(value, feedContext.session().zone())
                : value));
    return rows;
  }

  /** The same, with every value of its own type. */
  List<List<@Nullable Object>> nextTyped(long count) {
    Bound current = bound();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (@Nullable Object[] made : current.formulas().rows(count)) {
      List<@Nullable Object> row = new ArrayList<>(made.length);
      for (int source : current.sources()) {
        row.add(made[source]);
      }
      feedContext.track().ifPresent(track -> takeFrom(track, current.names(), row));
      rows.add(row);
    }
    return rows;
  }

  private void takeFrom(FeedRecording.Track track, List<String> names, List<@Nullable Object> row) {
    for (int i = 0; i < row.size(); i++) {
      row.set(
          i,
          track.value(
              names.get(i),
              rowsRecorded,
              new TypedValue(SqlType.VARIANT, row.get(i)),
              feedContext.session().zone()));
    }
    rowsRecorded++;
  }

  private Bound bound() {
    if (bound == null || !bound.formulas().isCurrent()) {
      bound = bind();
    }
    return bound;
  }

  /**
   * Binds the key first and then the feed's own SQL in order, so that each expression can use those
   * before it.
   */
  private Bound bind() {
    Feed feed = feedContext.feed();
    SequencedMap<String, Field> given = new LinkedHashMap<>();
    if (feed.key() != null) {
      put(given, new Field(spelled(feed.key()), null));
    }
    feed.columns().forEach((name, sql) -> put(given, new Field(spelled(name), sql)));
    SequencedMap<String, Field> fields = new LinkedHashMap<>();
    template.get().forEach(field -> put(fields, field));
    fields.putAll(given);
    if (fields.isEmpty()) {
      put(fields, new Field("id", null));
    }
    SequencedSet<String> order = new LinkedHashSet<>();
    fields.forEach((name, field) -> {
      if (field.sql() == null) {
        order.add(name);
      }
    });
    order.addAll(given.keySet());
    order.addAll(fields.keySet());
    var formulas = new Formulas(feedContext.session());
    formulas.add(MadeUpValues.ROW_NUMBER, new Operand(SqlType.INTEGER, (_, _) -> ++rowsMade));
    for (String name : order) {
      String sql = requireNonNull(fields.get(name)).sql();
      if (sql == null) {
        formulas.add(name, Operand.slot(SqlType.INTEGER, 0));
      } else {
        formulas.add(name, EmbeddedSql.expression(sql));
      }
    }
    return new Bound(
        formulas,
        fields.values().stream().map(Field::name).toList(),
        fields.keySet().stream()
            .mapToInt(List.copyOf(order)::indexOf)
            .map(index -> index + 1)
            .toArray());
  }

  private static void put(Map<String, Field> fields, Field field) {
    fields.put(field.name().toUpperCase(Locale.ROOT), field);
  }
}
