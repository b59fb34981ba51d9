package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.query.analysis.Term;
import dev.freshet.scenario.compare.TableFlows.Flow;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The one way by which rows come to a table, one for one, from the nearest table that keeps them or
 * that a feed fills. It leads through streams and staging tables, but through no join or total.
 *
 * @param inserts the statements on the way, from the target back
 */
public record RowPath(ObjectId source, ObjectId target, List<Flow> inserts) {
  /** A column of the source, and the column of the target that gets its values as they are. */
  public record Key(String inSource, String inTarget) {}

  public static Optional<RowPath> to(ObjectId target, TableFlows flows, Predicate<ObjectId> isFed) {
    List<Flow> path = new ArrayList<>();
    ObjectId table = target;
    do {
      List<Flow> inserts = flows.into(table, Analysis.Action.INSERT);
      if (isFed.test(table)
          || inserts.size() != 1
          || path.contains(inserts.getFirst())
          || !passesRowsOn(inserts.getFirst())) {
        return Optional.empty();
      }
      path.add(inserts.getFirst());
      List<ObjectId> sources = flows.behind(path.getLast().scans().getFirst());
      if (sources.size() != 1) {
        return Optional.empty();
      }
      table = sources.getFirst();
    } while (flows.isCleared(table) && !isFed.test(table) && !flows.into(table).isEmpty());
    return Optional.of(new RowPath(table, target, path));
  }

  private static boolean passesRowsOn(Flow insert) {
    boolean merges = insert.by().statement() instanceof Dml.Merge;
    List<RowSource> parts = insert.write().rows().parts();
    return insert.by().analysis().errors().isEmpty()
        && insert.scans().size() == 1
        && parts.stream().filter(RowSource.Scan.class::isInstance).count() <= (merges ? 2 : 1)
        && parts.stream()
            .allMatch(part ->
                switch (part) {
                  case RowSource.Scan _, RowSource.Filter _, RowSource.Pick _ -> true;
                  case RowSource.Join join ->
                      merges
                          && join.right() instanceof RowSource.Scan(ObjectId id)
                          && id.equals(insert.write().target());
                  default -> false;
                });
  }

  /** The target's columns that are plain copies, in its order. */
  public List<Key> copies() {
    List<Key> keys = new ArrayList<>();
    for (Analysis.Output output : inserts.getFirst().write().values()) {
      Optional<String> name = Optional.of(output.name());
      for (Flow insert : inserts) {
        name = name.flatMap(column -> copiedInto(column, insert));
      }
      name.ifPresent(inSource -> keys.add(new Key(inSource, output.name())));
    }
    return keys;
  }

  private static Optional<String> copiedInto(String column, Flow insert) {
    return insert.write().values().stream()
        .filter(output -> output.name().equals(column))
        .findFirst()
        .flatMap(output -> nameOf(output.value(), insert.scans().getFirst()));
  }

  private static Optional<String> nameOf(Term value, ObjectId scanned) {
    if (!(value.unnamed() instanceof Term.Column column)) {
      return Optional.empty();
    }
    return column.id().object().equals(scanned)
        ? Optional.of(column.id().name())
        : Optional.ofNullable(column.definition()).flatMap(inner -> nameOf(inner, scanned));
  }

  /**
   * Whether no statement means to leave out a new row. Only the last may match rows, by the key.
   */
  public boolean takesEveryRow(Optional<Key> key) {
    return inserts.stream()
        .allMatch(insert -> {
          boolean isKeyed = insert == inserts.getFirst() && key.filter(this::matchesBy).isPresent();
          // LIMIT picks rows on purpose, but on a stream it discards the rest.
          return (isKeyed || !insert.summarizes())
              && (!insert.isLimited()
                  || insert.by().analysis().reads().stream()
                      .anyMatch(read -> read.object().kind() == ObjectKind.STREAM))
              && insert.conditions().stream()
                  .allMatch(test ->
                      StreamRow.INSERTED.evaluator().isTrue(test)
                          || (isKeyed && isAbout(test, key.get())));
        });
  }

  private boolean matchesBy(Key key) {
    Flow last = inserts.getFirst();
    return last.by().statement() instanceof Dml.Merge
        && last.by().analysis().input() != null
        && last.by().analysis().input().matching().stream().allMatch(test -> isAbout(test, key));
  }

  /** Whether a condition looks at nothing but the key and the kind of change. */
  public boolean isAbout(Term test, Key key) {
    String incoming = copiedInto(key.inTarget(), inserts.getFirst()).orElse(key.inSource());
    return !test.calls(Term.Kind.CLOCK)
        && test.parts().stream().noneMatch(Term.Variable.class::isInstance)
        && (test.calls(Term.Kind.WINDOW)
            || test.columns().stream()
                .map(ColumnId::name)
                .allMatch(name ->
                    List.of(
                            key.inTarget(),
                            key.inSource(),
                            incoming,
                            StreamRow.ACTION,
                            StreamRow.IS_UPDATE)
                        .contains(name)))
        && (test.calls(Term.Kind.WINDOW)
            || test.columns().stream().anyMatch(column -> column.object().equals(target))
            || test.columns().stream().allMatch(column -> column.name().startsWith("METADATA$")));
  }

  /** Whether every statement appends what it is given. */
  public boolean onlyAppends() {
    return inserts.stream().noneMatch(insert -> insert.by().statement() instanceof Dml.Merge);
  }
}
