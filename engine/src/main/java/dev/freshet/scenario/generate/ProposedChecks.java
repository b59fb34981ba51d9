package dev.freshet.scenario.generate;

import dev.freshet.account.AccountSettings;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.StreamRow;
import dev.freshet.query.analysis.Term;
import dev.freshet.scenario.model.Check;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proposes checks that pass if a design does what its SQL appears to intend. */
public final class ProposedChecks {
  private static final Duration USUAL_LAG = Duration.ofMinutes(10);

  private final DesignAnalysis analysis;
  private final Design design;
  private final Scope scope;

  private ProposedChecks(DesignAnalysis analysis) {
    this.analysis = analysis;
    this.design = analysis.design();
    this.scope = design.settings().scope();
  }

  /** For a person to choose from. */
  public static List<Check> of(Design design) {
    return new ProposedChecks(DesignAnalysis.of(design)).all();
  }

  /**
   * The checks for a generated scenario. Nobody has reviewed them, so they must be safe.
   *
   * @param settles whether a task runs again between the last batch and the end of the scenario
   */
  public static List<Check> forFirstRun(DesignAnalysis analysis, Predicate<ObjectId> settles) {
    var proposals = new ProposedChecks(analysis);
    List<Check> checks = new ArrayList<>();
    StreamCopy.allOf(analysis).stream()
        .filter(copy -> settles.test(copy.task()) && proposals.isSeenWhole(copy))
        .forEach(copy -> checks.addAll(proposals.comparisons(copy)));
    checks.add(new Check.Healthy("nothing is failing or stale", true, true));
    return checks;
  }

  /**
   * What a task that copies a stream sets out to do.
   *
   * @param premise holds of the source, or else the checks need not
   * @param followsChanges whether the checks hold even if rows of the source change or go
   */
  public record Promise(
      ObjectId stream,
      ObjectId task,
      ObjectId target,
      Optional<Check> premise,
      List<Check> checks,
      boolean followsChanges) {}

  /** For a hunt, which judges the run without a fault by them. */
  public static List<Promise> promises(DesignAnalysis analysis) {
    var proposals = new ProposedChecks(analysis);
    return StreamCopy.allOf(analysis).stream()
        .filter(proposals::isSeenWhole)
        .map(proposals::promise)
        .toList();
  }

  private Promise promise(StreamCopy copy) {
    List<String> key = keyOf(copy.source());
    return new Promise(
        copy.stream().id(),
        copy.task(),
        copy.target(),
        copy.appends() || key.isEmpty()
            ? Optional.empty()
            : Optional.of(unique(copy.source(), key, "")),
        comparisons(copy),
        !copy.appends() && !copy.stream().appendOnly());
  }

  private List<Check> all() {
    SequencedSet<Check> checks = new LinkedHashSet<>();
    StreamCopy.allOf(analysis).forEach(copy -> checks.addAll(comparisons(copy)));
    design
        .objects(ObjectKind.STREAM)
        .forEach(stream -> keepsUp(stream.id()).ifPresent(checks::add));
    for (DesignObject table : design.objects(ObjectKind.TABLE)) {
      List<String> key = DesignColumns.keyOf(design, table.id());
      if (!key.isEmpty()) {
        checks.add(unique(table.id(), key, ""));
      }
    }
    if (!design.objects(ObjectKind.STREAM).isEmpty()) {
      checks.add(new Check.Healthy("no stream is stale", true, false));
    }
    if (!design.objects(ObjectKind.TASK).isEmpty()) {
      checks.add(new Check.Healthy("no task is left suspended", false, true));
    }
    return List.copyOf(checks);
  }

  /** Whether only feeds fill the source, and all of the task's graph can be simulated. */
  private boolean isSeenWhole(StreamCopy copy) {
    return writersOf(copy.source())
            .allMatch(writer -> writer.isOfSetup() || writer.runner().family() == ObjectKind.PIPE)
        && design.graphOf(copy.task()).orElseThrow().tasks().stream()
            .flatMap(task -> analysis.runBy(task).stream())
            .allMatch(each -> each.analysis().errors().isEmpty() && !each.built())
        && analysis.statements().stream()
            .filter(each -> each.isOfSetup() && !each.analysis().writes().isEmpty())
            .flatMap(each -> each.analysis().reads().stream())
            .noneMatch(read -> read.id().equals(copy.stream().id()));
  }

  private Stream<AnalysedStatement> writersOf(ObjectId table) {
    return analysis.statements().stream()
        .filter(each ->
            each.analysis().writes().stream().anyMatch(write -> write.target().equals(table)));
  }

  private List<Check> comparisons(StreamCopy copy) {
    List<String> key = keyOf(copy.source());
    SequencedMap<String, String> columns = copy.columns();
    if (copy.appends() && onlyGrows(copy.source(), key)) {
      return List.of(same("each row of %s reaches %s exactly once", copy, columns, ""));
    }
    SequencedMap<String, String> keys = only(columns, (_, from) -> key.contains(from));
    if (key.isEmpty()
        || !keys.values().containsAll(key)
        || !(copy.appends()
            || (copy.pairedBy().equals(Set.copyOf(key))
                && copy.tested().containsAll(keys.keySet())))) {
      return List.of();
    }
    Check reaches = contains("each row of %s reaches %s", copy, keys, "");
    // Rows that the pipeline or the setup writes may share a key.
    if (copy.appends()
        || copy.stream().appendOnly()
        || writersOf(copy.source()).findAny().isPresent()) {
      return List.of(reaches);
    }
    return currentVersion(copy)
        .map(current -> ofHistory(copy, keys, current))
        .orElseGet(() -> ofLatest(copy, keys))
        .orElse(List.of(reaches));
  }

  /** A table that keeps one row for each key. */
  private Optional<List<Check>> ofLatest(StreamCopy copy, SequencedMap<String, String> keys) {
    List<Analysis.Write> updates =
        copy.writes(Analysis.Action.UPDATE).stream()
            .filter(write -> !copy.ignores(write, StreamRow.NEW_HALF))
            .toList();
    if (updates.size() != 1
        || !copy.takes(updates.getFirst(), StreamRow.NEW_HALF)
        || !keys.keySet().equals(copy.tested())) {
      return Optional.empty();
    }
    Map<String, String> updated = copy.copiedBy(updates.getFirst());
    SequencedMap<String, String> columns =
        only(copy.columns(), (to, from) -> keys.containsKey(to) || from.equals(updated.get(to)));
    boolean deletes =
        copy.writes(Analysis.Action.DELETE).stream()
            .anyMatch(write -> copy.takes(write, StreamRow.DELETED));
    return Optional.of(
        deletes
            ? List.of(same("%2$s mirrors %1$s", copy, columns, ""))
            : List.of(
                contains("%2$s has each row of %1$s as it is now", copy, columns, ""),
                unique(copy.target(), List.copyOf(keys.keySet()), "")));
  }

  /** A table that keeps every version, as a slowly changing dimension of type 2 does. */
  private Optional<List<Check>> ofHistory(
      StreamCopy copy, SequencedMap<String, String> keys, String current) {
    Predicate<StreamRow> closes =
        row ->
            copy.writes(Analysis.Action.UPDATE).stream().anyMatch(write -> copy.takes(write, row));
    // A MERGE inserts only unmatched rows, so the INSERT half of an update must not match.
    boolean opens =
        copy.takes(copy.insert(), StreamRow.NEW_HALF)
            && copy.writes(Analysis.Action.UPDATE).stream()
                .allMatch(write -> copy.ignores(write, StreamRow.NEW_HALF));
    if (!opens || !closes.test(StreamRow.OLD_HALF)) {
      return Optional.empty();
    }
    String where = " WHERE " + current;
    return Optional.of(
        closes.test(StreamRow.DELETED)
            ? List.of(same("the current rows of %2$s mirror %1$s", copy, copy.columns(), where))
            : List.of(
                contains("%2$s has each row of %1$s as it is now", copy, copy.columns(), where),
                unique(copy.target(), List.copyOf(keys.keySet()), where)));
  }

  /** SQL that is true of a row as it is inserted, and that every update makes false. */
  private static Optional<String> currentVersion(StreamCopy copy) {
    List<Analysis.Write> updates = copy.writes(Analysis.Action.UPDATE);
    if (updates.isEmpty()
        || updates.stream().anyMatch(update -> !copy.copiedBy(update).isEmpty())) {
      return Optional.empty();
    }
    return copy.insert().values().stream()
        .sorted(Comparator.comparing(output -> !copy.tested().contains(output.name())))
        .flatMap(output ->
            output.value().unnamed() instanceof Term.Constant first
                    && updates.stream().allMatch(update -> changes(update, output.name(), first))
                ? testFor(Scope.spell(output.name()), first.value()).stream()
                : Stream.empty())
        .findFirst();
  }

  private static boolean changes(Analysis.Write update, String column, Term.Constant first) {
    return update.values().stream()
        .filter(output -> output.name().equals(column))
        .anyMatch(output ->
            output.value().unnamed() instanceof Term.Constant later
                ? !Objects.equals(later.value(), first.value())
                : first.value() == null);
  }

  private static Optional<String> testFor(String column, @Nullable Object value) {
    return Optional.ofNullable(
        switch (value) {
          case null -> column + " IS NULL";
          case Boolean flag -> flag ? column : "NOT " + column;
          case Long number -> column + " = " + number;
          case String text -> column + " = " + Identifiers.literal(text);
          default -> null;
        });
  }

  /**
   * Whether the source's rows are never updated or deleted, because no stream would show that or no
   * feed could do it.
   */
  private boolean onlyGrows(ObjectId source, List<String> key) {
    return writersOf(source)
            .flatMap(writer -> writer.analysis().writes().stream())
            .filter(write -> write.target().equals(source))
            .allMatch(write -> write.action() == Analysis.Action.INSERT)
        && (key.isEmpty()
            || design.beyond(source, Edge.Kind.SOURCE).stream()
                .flatMap(id -> design.find(id).stream())
                .allMatch(DesignObject::appendOnly));
  }

  private static SequencedMap<String, String> only(
      SequencedMap<String, String> columns, BiPredicate<String, String> wanted) {
    SequencedMap<String, String> kept = new LinkedHashMap<>(columns);
    kept.entrySet().removeIf(column -> !wanted.test(column.getKey(), column.getValue()));
    return kept;
  }

  private Check same(
      String name, StreamCopy copy, SequencedMap<String, String> columns, String where) {
    return new Check.Same(
        title(name, copy),
        select(columns.values(), copy.source()),
        select(columns.keySet(), copy.target()) + where);
  }

  private Check contains(
      String name, StreamCopy copy, SequencedMap<String, String> columns, String where) {
    return new Check.None(
        title(name, copy),
        select(columns.values(), copy.source())
            + " MINUS "
            + select(columns.keySet(), copy.target())
            + where);
  }

  private String title(String form, StreamCopy copy) {
    return form.formatted(scope.nameOf(copy.source()), scope.nameOf(copy.target()));
  }

  private Check unique(ObjectId table, List<String> key, String where) {
    return new Check.None(
        scope.nameOf(table)
            + (where.isEmpty() ? " has unique keys" : " has one current row for each key"),
        select(key, table) + where + " GROUP BY " + listed(key) + " HAVING COUNT(*) > 1");
  }

  /** A change may wait for a whole period of the slowest schedule that consumes it. */
  private Optional<Check> keepsUp(ObjectId stream) {
    var schedules =
        new Schedules(design.deployment(), Instant.ofEpochMilli(AccountSettings.DEFAULT.start()));
    return design.beyond(stream, Edge.Kind.CONSUME).stream()
        .flatMap(task -> design.graphOf(task).stream())
        .map(graph ->
            graph
                .setting(Setting.SCHEDULE)
                .flatMap(schedules::longestGap)
                .orElse(Duration.ZERO)
                .multipliedBy(2))
        .max(Comparator.naturalOrder())
        .map(wait -> wait.compareTo(USUAL_LAG) > 0 ? wait : USUAL_LAG)
        .map(wait ->
            new Check.Fresh(scope.nameOf(stream) + " keeps up", scope.nameOf(stream), wait));
  }

  /** The declared key, or else the column that a feed takes for one. */
  private List<String> keyOf(ObjectId table) {
    return DesignColumns.keyOf(design, table).isEmpty()
        ? SourceTables.keyOf(design, table).stream().toList()
        : DesignColumns.keyOf(design, table);
  }

  private String select(Collection<String> columns, ObjectId table) {
    return "SELECT " + listed(columns) + " FROM " + scope.nameOf(table);
  }

  private static String listed(Collection<String> columns) {
    return columns.stream().map(Scope::spell).collect(Collectors.joining(", "));
  }
}
