package dev.freshet.scenario.context;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.freshet.account.Account;
import dev.freshet.account.DirectTable;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Access;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectId;
import dev.freshet.clock.Clock;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.model.StandInSetting;
import dev.freshet.scenario.model.Step;
import dev.freshet.scenario.values.Need;
import dev.freshet.scenario.values.ValueNeeds;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunEvent;
import dev.freshet.store.RunSetup;
import dev.freshet.verdict.Reason;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the parts of a running scenario share: the account, the times, and the record of events. */
public final class RunContext {
  private static final int ORDER_DIGITS = 9;

  private final Account account;
  private final Design design;

  private final RunSetup setup;
  private final List<RunEvent> events;
  private final List<ScenarioPart> underWay = new ArrayList<>();
  private final Map<Trouble, Tally> troubles = new LinkedHashMap<>();

  private final Map<ObjectKind, Map<String, List<String>>> resolved =
      new EnumMap<>(ObjectKind.class);
  private ScenarioFile file;
  private @Nullable FeedRecording recording;

  private record Trouble(ScenarioPart part, String code) {}

  private record Tally(SqlException first, long from, long to, long times) {}

  public RunContext(
      Account account, Design design, ScenarioFile file, RunSetup setup, List<RunEvent> events) {
    this.account = account;
    this.design = design;
    this.file = file;
    this.setup = setup;
    this.events = events;
    // A link could lead out of the workspace.
    design
        .dataFolder()
        .filter(folder -> !Files.isSymbolicLink(folder))
        .ifPresent(account.ingestion()::putFrom);
  }

  /**
   * Events at the same instant run in order of name. This gives a name that sorts in the order of
   * the scenario file.
   */
  public static String order(int index) {
    return Strings.padStart(Integer.toString(index), ORDER_DIGITS, '0');
  }

  /** What the pipeline requires of the values in a column that a feed fills. */
  public Need needOf(DirectTable table, String column) {
    return ValueNeeds.of(design).of(ObjectId.of(table.table()), column);
  }

  public void playFrom(FeedRecording feeds) {
    recording = feeds;
  }

  /** Adds a fault that the text lacks, while the run is under way. */
  public void addUnwritten(Fault fault) {
    file = file.withUnwritten(fault);
  }

  public Optional<FeedRecording> recording() {
    return Optional.ofNullable(recording);
  }

  public Design design() {
    return design;
  }

  public Account account() {
    return account;
  }

  public Clock clock() {
    return account.clock();
  }

  public Scenario scenario() {
    return file.scenario();
  }

  public long timeOf(Duration sinceStart) {
    return setup.start() + sinceStart.toMillis();
  }

  public long settlesAt() {
    return setup.settlesAt();
  }

  /**
   * When a fault ends. That is never after the duration, since nothing may disturb the pipeline
   * while it settles.
   */
  public long endOfWindow(Duration from, @Nullable Duration length) {
    return length == null ? settlesAt() : Math.min(settlesAt(), timeOf(from.plus(length)));
  }

  /** A session of ACCOUNTADMIN in the design's default schema, in which statements take no time. */
  public Session connect(String randomSource) {
    return account.connect(
        Pace.INSTANT,
        new NameContext(setup.database(), setup.schema(), Access.ACCOUNTADMIN, 0),
        randomSource);
  }

  /**
   * The full name of the object that a key in the scenario names. The object must already exist,
   * unless a step may still create it.
   */
  public List<String> fullName(ObjectKind kind, ScenarioPart part, String key, String written) {
    List<String> parts = resolve(design, kind, written);
    try (Session session = connect("names")) {
      session.names().get(kind, parts);
    } catch (SqlException error) {
      if (!isCreatedByStep(parts.getLast())) {
        throw mistake(part, key, error.getMessage(), error.hint().orElse(null));
      }
    }
    return parts;
  }

  public YamlNode nodeOf(ScenarioPart part) {
    return file.nodeOf(part);
  }

  public InputException mistake(
      ScenarioPart part, String key, String message, @Nullable String hint) {
    return file.nodeOf(part).require(key).error(message, hint);
  }

  /** Each feed is matched with each fault, so a name is parsed only once. */
  public List<String> resolve(ObjectKind kind, String written) {
    return resolved
        .computeIfAbsent(kind, _ -> new HashMap<>())
        .computeIfAbsent(written, _ -> resolve(design, kind, written));
  }

  public static List<String> resolve(Design design, ObjectKind kind, String written) {
    Name name = Parser.name(written);
    // A graph object stands for its root, through which a fault reaches all of it.
    return design
        .find(kind, name)
        .map(DesignObject::id)
        .or(() ->
            design
                .find(ObjectKind.TASK_GRAPH, name)
                .filter(_ -> kind == ObjectKind.TASK)
                .flatMap(graph -> design.graphOf(graph.id()))
                .map(TaskGraph::root))
        .orElse(design.settings().scope().resolve(kind, name))
        .parts();
  }

  public boolean isCreatedByStep(String name) {
    return scenario().steps().stream()
        .map(Step::sql)
        .flatMap(sql -> Lexer.tokens(new Source("step", sql)).stream())
        .anyMatch(token -> token.isName() && token.text().equals(name));
  }

  public static String sql(List<String> name) {
    return name.stream().map(Identifiers::quote).collect(joining("."));
  }

  /**
   * Does the work of a feed, a step or a fault. If it fails, the failure is recorded as an event
   * and the run continues.
   */
  public void attempt(ScenarioPart part, Runnable work) {
    underWay.add(part);
    try {
      work.run();
    } catch (SqlException error) {
      long now = clock().now();
      troubles.merge(
          new Trouble(part, error.code()),
          new Tally(error, now, now, 1),
          (earlier, _) -> new Tally(earlier.first(), earlier.from(), now, earlier.times() + 1));
    }
    underWay.remove(part);
  }

  public void record(
      RunEvent.Kind kind, long from, long to, ScenarioPart part, String subject, String message) {
    events.add(new RunEvent(kind, from, to, subject, message, file.nodeOf(part).span().toString()));
  }

  public List<RunEvent> events(RunEvent.Kind kind) {
    return events.stream().filter(event -> event.kind() == kind).toList();
  }

  public void warn(ScenarioPart part, String message) {
    record(RunEvent.Kind.WARNING, clock().now(), clock().now(), part, noun(part), message);
  }

  public void warnTooLate(ScenarioPart part) {
    warn(
        part, "This " + noun(part) + " does nothing, since the duration is over before it starts.");
  }

  /** Places an error in a scenario's SQL at its position in the YAML file. */
  public Diagnostic locate(SqlException error, ScenarioPart part) {
    YamlNode node = file.nodeOf(part);
    return EmbeddedSql.locate(error.toDiagnostic(node.span()), node);
  }

  /**
   * Records each kind of failure once, and any work that never finished. Each becomes a reason in
   * the verdict.
   */
  public List<Reason> recordProblems() {
    List<Reason> reasons = new ArrayList<>();
    troubles.forEach((trouble, tally) -> {
      Diagnostic problem = locate(tally.first(), trouble.part());
      boolean isOurs = tally.first().kind() == SqlException.Kind.UNSUPPORTED;
      String noun = noun(trouble.part());
      String message =
          "The "
              + noun
              + (isOurs ? " could not be simulated" : " failed")
              + (tally.times() > 1 ? " " + tally.times() + " times: " : ": ")
              + problem.message()
              + (problem.hint() == null ? "" : " " + problem.hint());
      String place = problem.span().toString();
      events.add(
          new RunEvent(
              isOurs ? RunEvent.Kind.UNSUPPORTED : RunEvent.Kind.PROBLEM,
              tally.from(),
              tally.to(),
              noun,
              message,
              place));
      reasons.add(
          (isOurs
                  ? Reason.inconclusive(
                      "not-simulated",
                      noun,
                      Words.sentence(message),
                      "Write it in SQL that Freshet simulates.")
                  : Reason.failed("failed-" + noun, noun, Words.sentence(message)))
              .at(place));
    });
    for (ScenarioPart part : underWay) {
      String message = "The " + noun(part) + " was still waiting when the run ended.";
      record(RunEvent.Kind.PROBLEM, clock().now(), clock().now(), part, noun(part), message);
      reasons.add(
          Reason.failed("failed-" + noun(part), noun(part), message)
              .at(file.nodeOf(part).span().toString()));
    }
    return reasons;
  }

  private static String noun(ScenarioPart part) {
    return switch (part) {
      case Feed _ -> "feed";
      case Step _ -> "step";
      case Fault _ -> "fault";
      case Check _ -> "check";
      case StandInSetting _ -> "stand-in";
    };
  }
}
