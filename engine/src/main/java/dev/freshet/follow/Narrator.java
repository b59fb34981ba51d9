package dev.freshet.follow;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.TaskRun;
import dev.freshet.account.session.StatementTracer;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.diagnostic.Span;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the recorded events into the story of the selected rows. It leaves out rows that only share
 * an origin with them.
 */
final class Narrator {
  /** How many similar events one row may have before those in the middle are left out. */
  private static final int MOST_ALIKE = 4;

  private final Design design;
  private final Scenario scenario;
  private final RowEventRecorder trail;
  private final Map<Long, TaskRun> attempts = new HashMap<>();
  private final List<TaskRun> failures;
  private final Set<RowVersion> kin = new HashSet<>();

  Narrator(
      Design design,
      Scenario scenario,
      RowEventRecorder trail,
      Set<RowSearch.RowKey> chosen,
      List<TaskRun> history) {
    this.design = design;
    this.scenario = scenario;
    this.trail = trail;
    history.forEach(attempt -> attempts.put(attempt.id(), attempt));
    Set<RowVersion> ancestors = new HashSet<>();
    failures = history.stream().filter(attempt -> attempt.state().isError()).toList();
    for (RowVersion version : trail.versions().reversed()) {
      if (chosen.contains(version.key) || ancestors.contains(version)) {
        ancestors.addAll(version.parents);
      }
    }
    for (RowVersion version : trail.versions()) {
      if (chosen.contains(version.key) || version.parents.stream().anyMatch(kin::contains)) {
        kin.add(version);
      }
    }
    kin.addAll(ancestors);
  }

  List<RowStory.Entry> entries() {
    Set<List<Object>> passedOver = new HashSet<>();
    List<RowEvent> told =
        Stream.concat(trail.events().stream(), misses())
            .filter(event -> kin.contains(event.version()))
            .map(this::inThisStory)
            .filter(event ->
                !isMereRead(event)
                    || (!event.version().passedOn && passedOver.add(likeness(event))))
            .sorted(Comparator.comparingLong(RowEvent::time))
            .toList();
    Map<List<Object>, Long> totals =
        told.stream().collect(Collectors.groupingBy(Narrator::likeness, Collectors.counting()));
    Map<List<Object>, Integer> seen = new HashMap<>();
    List<RowStory.Entry> entries = new ArrayList<>();
    for (RowEvent event : told) {
      int total = requireNonNull(totals.get(likeness(event))).intValue();
      int number = seen.merge(likeness(event), 1, Integer::sum);
      if (total <= MOST_ALIKE || number == 1 || number == total) {
        entries.add(entryOf(event));
      } else if (number == 2) {
        entries.add(entryOf(event).repeated(total - 3));
      }
    }
    return entries;
  }

  /**
   * Finds failures that came before a task could read the row. They leave no trace in the rows
   * themselves.
   */
  private Stream<RowEvent> misses() {
    Set<RowVersion> tried =
        trail.events().stream()
            .filter(event -> event.kind() == RowStory.Kind.UNDONE)
            .map(RowEvent::version)
            .collect(Collectors.toSet());
    Set<RowSearch.RowKey> told =
        trail.versions().stream()
            .filter(version -> version.passedOn)
            .map(version -> version.key)
            .collect(Collectors.toCollection(HashSet::new));
    return trail.versions().stream()
        .filter(version -> kin.contains(version) && !tried.contains(version))
        .flatMap(version ->
            firstFailureOver(version)
                .filter(_ -> told.add(version.key))
                .map(attempt ->
                    new RowEvent(
                        requireNonNull(attempt.completedAt()),
                        RowStory.Kind.MISSED,
                        version,
                        version.table,
                        version.table.name(),
                        null,
                        attempt.id(),
                        ""))
                .stream());
  }

  private Optional<TaskRun> firstFailureOver(RowVersion version) {
    ObjectId table = ObjectId.of(version.table);
    List<String> readers =
        design.beyond(table, Edge.Kind.READ).stream()
            .filter(task -> !design.before(table, Edge.Kind.WRITE).contains(task))
            .map(ObjectId::toString)
            .toList();
    return failures.stream()
        .filter(attempt ->
            readers.contains(attempt.task().fullName())
                && attempt.completedAt() != null
                && version.since <= attempt.completedAt()
                && attempt.completedAt() <= version.until)
        .findFirst();
  }

  String ending() {
    List<String> tables =
        trail.versions().stream()
            .filter(version -> version.isCurrent() && kin.contains(version))
            .map(version -> version.table.name())
            .distinct()
            .toList();
    return tables.isEmpty()
        ? "When the run ends, it is in no table."
        : "When the run ends, it is in " + String.join(", ", tables) + ".";
  }

  /** A write to the row from a row outside this story is shown as an overwrite. */
  private RowEvent inThisStory(RowEvent event) {
    RowVersion version = event.version();
    boolean foreign =
        event.kind() == RowStory.Kind.LANDED
            && !event.detail().isEmpty()
            && version.parents.stream()
                .noneMatch(parent -> kin.contains(parent) && !parent.key.equals(version.key));
    return foreign ? event.as(RowStory.Kind.OVERWRITTEN) : event;
  }

  /**
   * Tasks read a table over and over, so a read is worth showing only if the row gets no further.
   */
  private static boolean isMereRead(RowEvent event) {
    return event.kind() == RowStory.Kind.QUERIED
        || (event.kind() == RowStory.Kind.NOWHERE && !isStream(event));
  }

  private static boolean isStream(RowEvent event) {
    return event.object().kind() == ObjectKind.STREAM;
  }

  private static List<Object> likeness(RowEvent event) {
    return List.of(
        event.kind(),
        event.name(),
        event.work() == null ? "" : event.work().statement().span().toString());
  }

  private RowStory.Entry entryOf(RowEvent event) {
    StatementTracer.Work work = event.work();
    TaskRun attempt = attempts.get(event.attempt());
    Span place =
        Optional.ofNullable(work)
            .map(done -> design.inFile(done.statement().span()))
            .filter(design::isWrittenAt)
            .orElse(null);
    String actor =
        attempt != null
            ? attempt.task().name()
            : work != null ? (work.job() == null ? "A step" : ownerOf(place)) : outsider(event);
    return new RowStory.Entry(
        event.time(),
        event.kind(),
        event.object().fullName(),
        message(event, place == null ? actor : actor + ", at line " + place.line() + ","),
        attempt,
        place,
        event.version().values,
        0);
  }

  /** The object whose SQL is at a place, such as an alert or a pipe. */
  private String ownerOf(@Nullable Span place) {
    return Optional.ofNullable(place)
        .flatMap(span -> design.objectAt(span.source().name(), span.start()))
        .map(DesignObject::name)
        .orElse("Snowflake");
  }

  private String outsider(RowEvent event) {
    if (event.detail().equals("setup")) {
      return "The setup";
    } else if (event.object().kind() == ObjectKind.DYNAMIC_TABLE) {
      return "A refresh";
    }
    boolean fed =
        scenario.feeds().stream()
            .anyMatch(feed -> Parser.name(feed.into()).last().equals(event.name()));
    return fed ? "A feed" : "Snowflake";
  }

  private static String message(RowEvent event, String actor) {
    String name = event.name();
    String detail = event.detail();
    return switch (event.kind()) {
      case WRITTEN -> actor + " writes it to " + name + ".";
      case SHOWN -> name + " shows it as " + detail + ".";
      case CONSUMED -> actor + " consumes it from " + name + ".";
      case LANDED ->
          actor + " lands it in " + name + (detail.isEmpty() ? "." : ", changing " + detail + ".");
      case NOWHERE ->
          detail.isEmpty()
              ? actor
                  + (isStream(event) ? " consumes it from " : " reads it in ")
                  + name
                  + ", and writes no row from it."
              : actor + " moves " + name + " past it unseen, since its changes had cancelled out.";
      case QUERIED ->
          actor + " reads it in " + name + " with a query. Values in variables are not followed.";
      case UNDONE ->
          (detail.isEmpty()
                  ? actor + " takes it up, but is rolled back."
                  : actor + " reads it, but fails: " + detail.replaceFirst("\\.?\\s*$", "."))
              + (isStream(event) ? " " + name + " keeps it." : "");
      case MISSED -> actor + ", which reads " + name + ", fails while it is there.";
      case OVERWRITTEN -> actor + " overwrites it in " + name + ", changing " + detail + ".";
      case REMOVED ->
          detail.equals("dropped")
              ? name + " is dropped or replaced, and the row with it."
              : actor + " removes it from " + name + ".";
      case UNCONSUMED ->
          switch (detail) {
            case "dropped" -> name + " is dropped or replaced before anything consumes it.";
            case "stale" -> name + " has gone stale, and nothing consumed it.";
            default -> "It still waits in " + name + ".";
          };
    };
  }
}
