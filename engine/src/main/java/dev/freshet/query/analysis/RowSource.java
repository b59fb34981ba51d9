package dev.freshet.query.analysis;

import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.tree.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Where a relation's rows come from. A view or a CTE appears as the query that defines it. */
public sealed interface RowSource {
  /** Rows that are made on the spot, as by VALUES, or whose origin cannot be told. */
  static RowSource made() {
    return new Other(List.of());
  }

  List<RowSource> inputs();

  /** The rows of a table, a stream or a stage. */
  record Scan(ObjectId object) implements RowSource {
    @Override
    public List<RowSource> inputs() {
      return List.of();
    }
  }

  /** The rows that pass all the conditions. */
  record Filter(RowSource input, List<Term> conditions) implements RowSource {
    @Override
    public List<RowSource> inputs() {
      return List.of(input);
    }
  }

  /** Pairs of rows. */
  record Join(Relation.JoinKind kind, RowSource left, RowSource right, List<Term> conditions)
      implements RowSource {
    @Override
    public List<RowSource> inputs() {
      return List.of(left, right);
    }
  }

  /** One row for each value of the keys, as GROUP BY, an aggregate or DISTINCT gives. */
  record Group(RowSource input, List<Term> keys) implements RowSource {
    @Override
    public List<RowSource> inputs() {
      return List.of(input);
    }
  }

  /** Rows that are picked by how they stand among the others, as by QUALIFY, LIMIT or SAMPLE. */
  record Pick(RowSource input, boolean byLimit) implements RowSource {
    public Pick(RowSource input) {
      this(input, false);
    }

    @Override
    public List<RowSource> inputs() {
      return List.of(input);
    }
  }

  /** UNION ALL. */
  record Union(RowSource left, RowSource right) implements RowSource {
    @Override
    public List<RowSource> inputs() {
      return List.of(left, right);
    }
  }

  /** Rows that depend on those of the inputs in any other way. */
  record Other(List<RowSource> inputs) implements RowSource {}

  /** This source and all under it, each once. Two reads of one CTE share theirs. */
  default List<RowSource> parts() {
    Set<RowSource> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<RowSource> parts = new ArrayList<>(List.of(this));
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).inputs().stream().filter(seen::add).forEach(parts::add);
    }
    return parts;
  }

  default RowSource where(List<Term> conditions) {
    return conditions.isEmpty() ? this : new Filter(this, conditions);
  }
}
