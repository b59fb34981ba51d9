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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One problem that a hunt found.
 *
 * @param table the table that shows it most clearly; absent if only a check fails
 * @param place the statement or the task that the fault hits
 * @param at when the fault hits, from the start of the scenario
 * @param rows the first few rows that are missing or should not be there
 * @param scenario the smallest scenario that reproduces it, which fails until the design is fixed
 */
public record HuntFinding(
    String message,
    @Nullable ObjectId table,
    @Nullable Span place,
    Duration at,
    List<String> columns,
    List<Evidence> rows,
    ScenarioFile scenario) {
  private static final Pattern HEADING = Pattern.compile("\\A(?:(?:#.*|---)?\\n)+");

  public static final String KIND = "finding";

  Reason reason() {
    return Reason.failed(KIND, table == null ? scenario.name() : table.toString(), message + ".")
        .at(place == null ? null : place.toString());
  }

  /** Picks a name for this finding's scenario that is not already used for a different text. */
  public String nameAmong(Function<String, Optional<String>> texts) {
    String word = scenario.name().replaceFirst("\\d+$", "");
    return Stream.concat(
            Stream.of(scenario.name()), Stream.iterate(1, n -> n + 1).map(n -> word + n))
        .filter(name -> texts.apply(name).map(scenario.text()::equals).orElse(true))
        .findFirst()
        .orElseThrow();
  }

  static HuntFinding of(HarmfulTrial harm, Explanation explanation, Namer namer) {
    String message = explanation.sentence();
    ScenarioFile file =
        harm.scenario().adding(harm.trial().fault()).adding(new Check.Harmless("harmless"));
    Duration at = Duration.ofMillis(harm.hit().time() - file.scenario().start().toEpochMilli());
    Span place = explanation.place().orElse(null);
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
          titled(file, message, namer.next("check")));
    }
    String word = found.effect().name().toLowerCase(Locale.ROOT);
    return new HuntFinding(
        message,
        found.table(),
        place,
        at,
        found.columns(),
        found.rows(),
        titled(file, message, namer.next(word)));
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
        titled(storm.addedTo(breakage.calm()), message, namer.next("storm")));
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
        titled(file, message, namer.next("check")));
  }

  /** A promise of the design's SQL that the run breaks with no fault at all. */
  static HuntFinding ofBrokenPromise(
      String message,
      ObjectId table,
      @Nullable Span place,
      CheckResult check,
      ScenarioFile file,
      Namer namer) {
    return new HuntFinding(
        message,
        table,
        place,
        Duration.ZERO,
        check.columns(),
        check.rows(),
        titled(file, message, namer.next("no-fault")));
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

  /** Numbers the scenarios of a hunt's findings, as in lost-1 and lost-2. */
  static final class Namer {
    private final Map<String, Integer> counts = new HashMap<>();

    String next(String word) {
      return "scenarios/" + word + "-" + counts.merge(word, 1, Integer::sum) + ".yaml";
    }
  }
}
