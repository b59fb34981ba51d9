package dev.freshet.remote.verify;

import static java.util.stream.Collectors.joining;

import com.google.common.io.Resources;
import dev.freshet.diagnostic.Source;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A short script whose result settles one assumption.
 *
 * @param sql with {@code {{ warehouse }}}, and {@code {{ history }}} for the runs of its own tasks
 */
public record AssumptionProbe(String id, String question, String sql) {
  private static final String OBSERVED = "-- observe";
  private static final String HISTORY =
      "TABLE(INFORMATION_SCHEMA.TASK_HISTORY(RESULT_LIMIT => 10000)) WHERE schema_name ="
          + " CURRENT_SCHEMA() AND state <> 'SCHEDULED'";

  /** Where a probe runs. */
  @FunctionalInterface
  interface Target {
    /** The statement's rows, or nothing if it fails, which the consumer then hears of. */
    Optional<List<List<String>>> run(String statement, Consumer<String> refusal);
  }

  /**
   * What a probe saw.
   *
   * @param obstacle why it could not be run to its end, if so
   */
  public record Answer(List<String> observations, @Nullable String obstacle) {
    public String text() {
      return obstacle == null ? String.join("; ", observations) : obstacle;
    }
  }

  public static List<AssumptionProbe> all() {
    try {
      String text =
          Resources.toString(
              Resources.getResource(AssumptionProbe.class, "probes.sql"), StandardCharsets.UTF_8);
      return Pattern.compile("(?ms)^-- ## ([\\w-]+): ([^\\n]+)\\n(.*?)(?=^-- ## |\\z)")
          .matcher(text)
          .results()
          .map(found -> new AssumptionProbe(found.group(1), found.group(2), found.group(3)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Why SQL alone cannot try it, if it cannot. */
  public Optional<String> whyUntried() {
    return Parser.script(new Source(id, sql)).isEmpty()
        ? Optional.of(sql.replace("--", "").strip())
        : Optional.empty();
  }

  Answer run(Target target, String warehouse) {
    String script =
        sql.replace("{{ history }}", HISTORY)
            .replace("{{ warehouse }}", Identifiers.quote(warehouse));
    List<String> observations = new ArrayList<>();
    List<String> errors = new ArrayList<>();
    for (Statement statement : Parser.script(new Source(id, script))) {
      Optional<List<List<String>>> rows = target.run(statement.span().text(), errors::add);
      if (script.substring(0, statement.span().start()).stripTrailing().endsWith(OBSERVED)) {
        boolean givesRows =
            statement instanceof Query || statement instanceof Command.ExecuteImmediate;
        observations.add(rows.map(found -> givesRows ? textOf(found) : "succeeds").orElse("fails"));
      } else if (rows.isEmpty()) {
        return new Answer(
            observations, statement.span().firstLine().text() + " failed: " + errors.getLast());
      }
    }
    return new Answer(observations, null);
  }

  private static String textOf(List<List<String>> rows) {
    return rows.isEmpty()
        ? "no rows"
        : rows.stream()
            .map(row -> String.join(" ", row).toUpperCase(Locale.ROOT))
            .collect(joining(", "));
  }
}
