package dev.freshet.designer.timeline.lane;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.history.AlertRun;
import dev.freshet.account.history.ComputePeriod;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.StatementRun;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.timeline.lane.Lane.Heading;
import dev.freshet.designer.timeline.lane.SpanLane.Stretch;
import dev.freshet.designer.timeline.lane.SpanLane.Tone;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunEvent;
import dev.freshet.themes.KindIcon;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lanes that are made of labelled stretches. One with nothing in it is left out. */
public final class SpanLanes {
  private SpanLanes() {}

  static List<Lane> ofScenario(Recording recording) {
    List<RunEvent> events = recording.timeline().events();
    List<Lane> lanes =
        new ArrayList<>(
            laneOf(
                KindIcon.FEED,
                "Faults",
                recording,
                events.stream()
                    .filter(event -> event.kind() == RunEvent.Kind.FAULT)
                    .map(SpanLanes::fault)));
    lanes.addAll(
        laneOf(
            KindIcon.ROUTINE,
            "Steps",
            recording,
            events.stream()
                .filter(event -> event.kind() == RunEvent.Kind.STEP)
                .map(event ->
                    new Stretch(
                        event.from(), event.to(), Tone.STEP, "step", event.message(), event))));
    return lanes;
  }

  private static Stretch fault(RunEvent event) {
    String kind =
        event
            .message()
            .replaceFirst("^A ", "")
            .replaceFirst("(?s)\\W.*", "")
            .toLowerCase(Locale.ROOT);
    return new Stretch(
        event.from(),
        event.to(),
        event.from() == event.to() ? Tone.HARM : Tone.HINDRANCE,
        kind + " · " + Subjects.title(event.subject()),
        event.message(),
        event);
  }

  static List<Lane> ofAlerts(Recording recording) {
    Map<String, List<AlertRun>> byName =
        recording.timeline().history().alertRuns().stream()
            .collect(
                Collectors.groupingBy(
                    run -> run.alert().fullName(), TreeMap::new, Collectors.toList()));
    return byName.entrySet().stream()
        .flatMap(runs ->
            laneOf(
                new Heading(
                    Labels.icon(ObjectKind.ALERT),
                    Subjects.title(runs.getKey()),
                    "",
                    Optional.of(Subjects.of(ObjectKind.ALERT, runs.getKey()))),
                recording,
                runs.getValue().stream().map(SpanLanes::check))
                .stream())
        .toList();
  }

  public static Stretch check(AlertRun run) {
    Failure failure = run.failure();
    boolean triggered = run.state() == AlertRun.State.TRIGGERED;
    String why =
        triggered ? "Its condition gave rows, so its action ran." : "Its condition gave no row.";
    return new Stretch(
        run.scheduledAt(),
        requireNonNullElse(run.completedAt(), run.scheduledAt()),
        failure != null ? Tone.HARM : triggered ? Tone.HINDRANCE : Tone.PLAIN,
        run.state().name().toLowerCase(Locale.ROOT).replace('_', ' '),
        failure == null ? why : failure.message(),
        null);
  }

  static List<Lane> ofCompute(Recording recording) {
    Map<String, List<ComputePeriod>> byName =
        recording.timeline().history().compute().stream()
            .collect(
                Collectors.groupingBy(
                    period -> period.serverless() ? "Serverless" : period.name(),
                    TreeMap::new,
                    Collectors.toList()));
    return byName.entrySet().stream()
        .flatMap(periods -> {
          String total =
              "Estimated for the whole run: "
                  + credits(periods.getValue().stream().mapToDouble(ComputePeriod::credits).sum());
          return laneOf(
              KindIcon.OTHER,
              periods.getKey(),
              recording,
              periods.getValue().stream()
                  .map(period ->
                      new Stretch(
                          period.from(),
                          period.to(),
                          Tone.PLAIN,
                          "running · " + credits(period.credits()),
                          total,
                          null)))
              .stream();
        })
        .toList();
  }

  private static String credits(double amount) {
    return amount < 0.005
        ? "under 0.01 credits"
        : String.format(Locale.ROOT, "about %,.2f credits", amount);
  }

  static List<Lane> ofMessages(Recording recording) {
    return laneOf(
        KindIcon.FEED,
        "Notifications",
        recording,
        recording.timeline().history().outbox().stream()
            .map(sent ->
                new Stretch(
                    sent.sentAt(),
                    sent.sentAt(),
                    Tone.PLAIN,
                    requireNonNullElse(sent.subject(), Labels.name(sent.integration())),
                    sent.body(),
                    null)));
  }

  /** The inside of one attempt. */
  public static List<Lane> ofStatements(Recording recording, List<StatementRun> statements) {
    Map<Long, List<StatementRun>> byTransaction =
        statements.stream()
            .filter(statement -> statement.transaction() != 0)
            .collect(
                Collectors.groupingBy(
                    StatementRun::transaction, TreeMap::new, Collectors.toList()));
    return Stream.of(
            laneOf(
                KindIcon.ROUTINE,
                "Statements",
                recording,
                statements.stream().map(SpanLanes::statement)),
            laneOf(
                KindIcon.ROUTINE,
                "Transactions",
                recording,
                byTransaction.values().stream().map(SpanLanes::transaction)),
            laneOf(
                KindIcon.ROUTINE,
                "Lock waits",
                recording,
                statements.stream()
                    .filter(statement -> statement.lockWaitMillis() > 0)
                    .map(SpanLanes::lockWait)))
        .flatMap(List::stream)
        .toList();
  }

  private static Stretch statement(StatementRun ran) {
    String outcome =
        requireNonNullElse(
            ran.error(), Widgets.count(ran.rows(), "row") + (ran.changesData() ? " changed" : ""));
    return new Stretch(
        ran.startedAt(),
        ran.endedAt(),
        ran.error() == null ? Tone.PLAIN : Tone.HARM,
        ran.summary(),
        ran.place() + "\n" + outcome,
        null);
  }

  private static Stretch transaction(List<StatementRun> statements) {
    boolean committed = statements.getLast().commits();
    return new Stretch(
        statements.getFirst().startedAt(),
        statements.getLast().endedAt(),
        committed ? Tone.STEP : Tone.HARM,
        committed ? "committed" : "rolled back",
        "It began at " + statements.getFirst().place() + ".",
        null);
  }

  private static Stretch lockWait(StatementRun ran) {
    return new Stretch(
        ran.startedAt(),
        ran.startedAt() + ran.lockWaitMillis(),
        Tone.HINDRANCE,
        "waiting · " + RunClock.length(ran.lockWaitMillis()),
        "Another transaction held a lock that this needs: " + ran.summary(),
        null);
  }

  private static List<Lane> laneOf(
      KindIcon icon, String title, Recording recording, Stream<Stretch> stretches) {
    return laneOf(new Heading(icon, title, "", Optional.empty()), recording, stretches);
  }

  static List<Lane> laneOf(Heading heading, Recording recording, Stream<Stretch> stretches) {
    List<Stretch> sorted = stretches.sorted(Comparator.comparingLong(Stretch::from)).toList();
    return sorted.isEmpty() ? List.of() : List.of(new SpanLane(heading, recording.clock(), sorted));
  }
}
