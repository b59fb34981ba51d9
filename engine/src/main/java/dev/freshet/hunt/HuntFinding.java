package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.scenario.model.Check;
import dev.freshet.store.CheckResult;
import dev.freshet.store.CheckResult.Evidence;
import dev.freshet.verdict.Reason;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One problem that a hunt found.
 *
 * @param table the table or the stage that shows it most clearly; absent if only a check fails
 * @param place the statement or the object that the fault hits
 * @param at when the fault hits, from the start of the scenario
 * @param rows the first few rows that are missing or should not be there
 * @param scenario a small scenario that reproduces it, which fails until the design is fixed
 */
public record HuntFinding(
    String message,
    @Nullable ObjectId table,
    @Nullable Span place,
    Duration at,
    List<String> columns,
    List<Evidence> rows,
    ScenarioFile scenario,
    Origin origin,
    @Nullable Cure cure) {
  private static final Pattern HEADING = Pattern.compile("\\A(?:(?:#.*|---)?\\n)+");

  public static final String KIND = "finding";

  /**
   * What a finding is about.
   *
   * @param task the one that the fault hits, or that fails its table
   * @param key is equal for the same problem in a hunt of a changed design
   */
  public record Origin(@Nullable ObjectId task, List<Object> key) {}

  Reason reason() {
    return Reason.failed(KIND, table == null ? scenario.name() : table.toString(), message + ".")
        .at(place == null ? null : place.toString());
  }

  HuntFinding withCure(Cure proved) {
    return new HuntFinding(message, table, place, at, columns, rows, scenario, origin, proved);
  }

  /** Picks a name for this finding's scenario that is not already used for a different text. */
  public String nameAmong(Function<String, Optional<String>> texts) {
    return Stream.concat(
            Stream.of(scenario.name()),
            Stream.iterate(2, n -> n + 1).map(n -> scenario.name() + "-" + n))
        .filter(name -> texts.apply(name).map(scenario.text()::equals).orElse(true))
        .findFirst()
        .orElseThrow();
  }

  static HuntFinding of(HarmfulTrial harm, Explanation explanation, Namer namer) {
    String message = explanation.sentence();
    Trial trial = harm.trial();
    ScenarioFile file =
        harm.scenario().adding(trial.fault()).adding(new Check.Harmless("harmless"));
    Duration at = Duration.ofMillis(harm.hit().time() - file.scenario().start().toEpochMilli());
    Span place = explanation.place().orElse(null);
    var origin =
        new Origin(trial.victim(), List.of(trial.run().root(), trial.isTiming(), harm.victim()));
    String cause =
        harm.faultVerdict().ofCalmRun()
            ? "with no fault"
            : "if " + trial.victim().name() + " " + trial.kind().verb;
    Difference found = harm.difference().orElse(null);
    if (found == null) {
      CheckResult check = harm.faultVerdict().brokenChecks().getFirst();
      return new HuntFinding(
          message,
          null,
          place,
          at,
          check.columns(),
          check.rows(),
          titled(file, message, namer.next(check.name(), "fails", cause)),
          origin,
          null);
    }
    return new HuntFinding(
        message,
        found.table(),
        place,
        at,
        found.columns(),
        found.rows(),
        titled(file, message, namer.next(found.table().name(), wordsFor(found.effect()), cause)),
        origin,
        null);
  }

  static HuntFinding of(FailingStorm breakage, Namer namer) {
    Storm storm = breakage.storm();
    CheckResult check = breakage.broken();
    String message = "If " + storm.describe() + ", the check '" + check.name() + "' fails";
    return new HuntFinding(
        message,
        null,
        null,
        storm.faults().getFirst().at(),
        check.columns(),
        check.rows(),
        titled(
            storm.addedTo(breakage.calm()),
            message,
            namer.next(check.name(), "fails", "in a storm")),
        new Origin(null, List.of("storm", check.name())),
        null);
  }

  static HuntFinding withoutFault(CheckResult check, ScenarioFile file, Namer namer) {
    String message = "Even with no fault added, the check '" + check.name() + "' fails";
    return new HuntFinding(
        message,
        null,
        null,
        Duration.ZERO,
        check.columns(),
        check.rows(),
        titled(file, message, namer.next(check.name(), "fails", "with no fault")),
        new Origin(null, List.of("check", check.name())),
        null);
  }

  /** A promise of the design's SQL that the run breaks with no fault at all. */
  static HuntFinding ofBrokenPromise(
      String message,
      Promises.Promise promise,
      @Nullable Span place,
      CheckResult check,
      ScenarioFile file,
      Namer namer) {
    ObjectId table = promise.target();
    return new HuntFinding(
        message,
        table,
        place,
        Duration.ZERO,
        check.columns(),
        check.rows(),
        titled(
            file, message, namer.next(table.name(), wordsFor(promise.effect()), "with no fault")),
        new Origin(promise.task(), List.of(table)),
        null);
  }

  private static String wordsFor(Difference.Effect effect) {
    return switch (effect) {
      case LOST -> "loses rows";
      case DOUBLED -> "doubles rows";
      case WRONG -> "is wrong";
      case SURPLUS -> "has extra rows";
    };
  }

  /**
   * Replaces the comment at the top of the scenario, which described the original, with the
   * finding's message.
   */
  private static ScenarioFile titled(ScenarioFile file, String message, String path) {
    String body = HEADING.matcher(file.tidied().text()).replaceFirst("");
    return ScenarioFile.read(
        new Source(path, "# " + message.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ") + ".\n" + body));
  }

  /** Names the scenarios of a hunt's findings, as in ledger-loses-rows-if-post-fails. */
  static final class Namer {
    private static final int LONGEST_PART = 48;

    private final Map<String, Integer> counts = new HashMap<>();

    String next(String... parts) {
      String name =
          Stream.of(parts)
              .map(Namer::plain)
              .filter(part -> !part.isEmpty())
              .collect(Collectors.joining("-"));
      int count = counts.merge(name, 1, Integer::sum);
      return "scenarios/" + name + (count == 1 ? "" : "-" + count) + ".yaml";
    }

    /** A quoted name may hold anything, and this must be a file's name on every system. */
    private static String plain(String words) {
      String joined = words.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
      return joined.substring(0, Math.min(joined.length(), LONGEST_PART)).replaceAll("^-|-$", "");
    }
  }
}
