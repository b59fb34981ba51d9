package dev.freshet.query.analysis;

import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an expression computes, with every name resolved. Terms share their parts, so walk them with
 * {@link #parts} and compare them by identity.
 */
public sealed interface Term {
  /** {@link SqlType#NULL} also where the type is not known. */
  SqlType type();

  /** The terms that this one is computed from. */
  default List<Term> inputs() {
    return List.of();
  }

  /** A value that is known when the statement is bound. */
  record Constant(@Nullable Object value, SqlType type) implements Term {}

  /**
   * A column of an object.
   *
   * @param definition what a view, a stream or an external table computes it from
   */
  record Column(ColumnId id, SqlType type, @Nullable Term definition) implements Term {
    public Column(ColumnId id, SqlType type) {
      this(id, type, null);
    }

    @Override
    public List<Term> inputs() {
      return definition == null ? List.of() : List.of(definition);
    }
  }

  /** A Scripting variable, or with a {@code $} before its name a session's. */
  record Variable(String name, SqlType type) implements Term {}

  /** A value under a name of its own: an alias, or the result of a SQL function. */
  record Named(String name, Term value) implements Term {
    @Override
    public SqlType type() {
      return value.type();
    }

    @Override
    public List<Term> inputs() {
      return List.of(value);
    }
  }

  /**
   * A function, or an operator under the name that {@link Expr.Operator} or this record gives it. A
   * window function's keys follow its arguments.
   */
  record Call(String function, Kind kind, List<Term> inputs, SqlType type) implements Term {
    /** Has the type that it converts to. */
    public static final String CAST = "CAST";

    public static final String TRY_CAST = "TRY_CAST";
    public static final String NOT = "NOT";
    public static final String NEGATE = "NEGATE";
    public static final String IS_NULL = "IS NULL";
    public static final String BETWEEN = "BETWEEN";
    public static final String IN = "IN";
    public static final String EXISTS = "EXISTS";

    /** Pairs of a condition and a result, and perhaps one more result. */
    public static final String CASE = "CASE";

    /** As {@link #CASE}, after the value that is compared. */
    public static final String CASE_OF = "CASE OF";

    /** Several values as one, such as a tuple. */
    public static final String ROW = "ROW";

    public static Call of(String function, List<Term> inputs, SqlType type) {
      return new Call(function, Kind.PLAIN, inputs, type);
    }
  }

  /** What a call depends on, beside its inputs in one row. */
  enum Kind {
    PLAIN,
    CLOCK,
    /** A random source, a counter or a sequence. */
    CHANCE,
    /** The session, the running task or the account. */
    SESSION,
    AGGREGATE,
    WINDOW
  }

  /**
   * One of several values.
   *
   * @param union the union whose left and right rows have the two inputs, if that is what chooses
   */
  record Choice(List<Term> inputs, SqlType type, RowSource.@Nullable Union union) implements Term {}

  /** A value whose origin cannot be told. */
  record Unknown(SqlType type) implements Term {}

  /** This term and all that it is computed from, each once, through views. */
  default List<Term> parts() {
    return partsOf(List.of(this));
  }

  /** The same, without what lies under the terms that pass a test. */
  default List<Term> partsAbove(Predicate<Term> isLast) {
    return partsOf(List.of(this), isLast);
  }

  static List<Term> partsOf(Collection<Term> terms) {
    return partsOf(terms, _ -> false);
  }

  private static List<Term> partsOf(Collection<Term> terms, Predicate<Term> isLast) {
    Set<Term> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Term> parts = new ArrayList<>();
    terms.stream().filter(seen::add).forEach(parts::add);
    for (int i = 0; i < parts.size(); i++) {
      if (!isLast.test(parts.get(i))) {
        parts.get(i).inputs().stream().filter(seen::add).forEach(parts::add);
      }
    }
    return parts;
  }

  /** Every column that it is computed from, those of views and the ones under them alike. */
  default List<ColumnId> columns() {
    return parts().stream()
        .flatMap(part -> part instanceof Column column ? Stream.of(column.id()) : Stream.empty())
        .distinct()
        .toList();
  }

  default boolean calls(Kind kind) {
    return parts().stream().anyMatch(part -> part instanceof Call call && call.kind() == kind);
  }

  /** One of the columns that this term stands for, if it is the star of an open relation. */
  default Term unlistedColumn(String name) {
    return switch (this) {
      case Column(ColumnId id, SqlType type, Term definition) ->
          new Column(
              new ColumnId(id.object(), name),
              type,
              definition == null ? null : definition.unlistedColumn(name));
      case Choice choice ->
          new Choice(
              choice.inputs().stream().map(input -> input.unlistedColumn(name)).toList(),
              choice.type(),
              choice.union());
      default -> this;
    };
  }

  /** The value under any aliases. */
  default Term unnamed() {
    return this instanceof Named named ? named.value().unnamed() : this;
  }
}
