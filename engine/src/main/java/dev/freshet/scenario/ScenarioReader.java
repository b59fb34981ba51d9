package dev.freshet.scenario;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.account.AccountSettings;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.StandInSetting;
import dev.freshet.scenario.model.Step;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a scenario's YAML. Whatever is wrong comes as an {@link InputException} that points at it.
 */
final class ScenarioReader {
  private static final List<String> KEYS =
      List.of(
          "format",
          "start",
          "duration",
          "settle",
          "feeds",
          "seed",
          "setup",
          "steps",
          "faults",
          "checks",
          "stand_ins",
          "resume",
          "ignore",
          "may_fail");

  private static final List<String> CHECK_KINDS =
      List.of("same", "none", "stream", "healthy", "harmless");

  private ScenarioReader() {}

  static Scenario read(YamlNode root) {
    root.requireFormat(Scenario.FORMAT).allowOnly(KEYS);
    YamlNode duration =
        root.get("duration")
            .orElseThrow(() ->
                root.error("A scenario needs a duration.", "Add a line such as 'duration: 1h'."));
    List<Check> checks = new ArrayList<>();
    items(root, "checks").forEach(check -> checks.add(check(check, checks.size() + 1)));
    return new Scenario(
        start(root),
        duration(duration),
        optionalDuration(root, "settle"),
        root.get("seed").map(YamlNode::wholeNumber).orElse(AccountSettings.DEFAULT.seed()),
        list(root, "setup", EmbeddedSql::readScript),
        list(root, "feeds", FeedReader::read),
        list(root, "steps", ScenarioReader::step),
        list(root, "faults", FaultReader::read),
        List.copyOf(checks),
        list(root, "stand_ins", ScenarioReader::standIn),
        list(root, "resume", EmbeddedSql::readName),
        list(root, "ignore", EmbeddedSql::readName),
        list(root, "may_fail", EmbeddedSql::readName));
  }

  static Scenario readSurroundings(YamlNode root) {
    return new Scenario(
        start(root),
        Duration.ZERO,
        Duration.ZERO,
        AccountSettings.DEFAULT.seed(),
        list(root, "setup", EmbeddedSql::readScript),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        list(root, "stand_ins", ScenarioReader::standIn),
        List.of(),
        List.of(),
        List.of());
  }

  private static Instant start(YamlNode root) {
    return root.get("start")
        .map(ScenarioReader::instant)
        .orElse(Instant.ofEpochMilli(AccountSettings.DEFAULT.start()));
  }

  static List<YamlNode> items(YamlNode root, String key) {
    return root.get(key).map(YamlNode::items).orElse(List.of());
  }

  private static <T> List<T> list(YamlNode root, String key, Function<YamlNode, T> reader) {
    return items(root, key).stream().map(reader).toList();
  }

  private static Step step(YamlNode node) {
    node.allowOnly(List.of("at", "sql"));
    return new Step(
        duration(node, "at", Duration.ZERO), EmbeddedSql.readScript(node.require("sql")));
  }

  private static StandInSetting standIn(YamlNode node) {
    node.allowOnly(List.of("procedure", "function", "task", "arguments", "sql", "takes"));
    List<ObjectKind> kinds =
        Stream.of(ObjectKind.PROCEDURE, ObjectKind.FUNCTION, ObjectKind.TASK)
            .filter(kind -> node.get(StandInSetting.keyOf(kind)).isPresent())
            .toList();
    if (kinds.size() != 1) {
      throw node.error("A stand-in needs exactly one of procedure, function and task.", null);
    }
    String key = StandInSetting.keyOf(kinds.getFirst());
    boolean isFunction = kinds.getFirst() == ObjectKind.FUNCTION;
    String misplaced = isFunction ? "takes" : "arguments";
    if (node.get(misplaced).isPresent()) {
      throw node.require(misplaced)
          .error("The stand-in of a " + key + " has no key '" + misplaced + "'.", "Remove it.");
    }
    return new StandInSetting(
        kinds.getFirst(),
        EmbeddedSql.readName(node.require(key)),
        list(node, "arguments", EmbeddedSql::readName),
        node.get("sql")
            .map(isFunction ? EmbeddedSql::readFunctionBody : EmbeddedSql::readBody)
            .orElse(""),
        duration(node, "takes", Duration.ZERO));
  }

  private static Check check(YamlNode node, int number) {
    node.allowOnly(List.of("name", "same", "none", "stream", "max_lag", "healthy", "harmless"));
    String name = node.get("name").map(YamlNode::text).orElse("check " + number);
    if (CHECK_KINDS.stream().filter(kind -> node.get(kind).isPresent()).count() != 1) {
      throw node.error(
          "A check needs exactly one of " + String.join(", ", CHECK_KINDS) + ".", null);
    }
    if (node.get("harmless").isPresent()) {
      return new Check.Harmless(nameOfFlag(node, "harmless"));
    }
    if (node.get("healthy").isPresent()) {
      return healthy(node);
    }
    if (node.get("stream").isPresent()) {
      node.allowOnly(List.of("name", "stream", "max_lag"));
      return new Check.Fresh(
          name, EmbeddedSql.readName(node.require("stream")), duration(node.require("max_lag")));
    }
    if (node.get("none").isPresent()) {
      node.allowOnly(List.of("name", "none"));
      return new Check.None(name, EmbeddedSql.readQuery(node.require("none")));
    }
    List<YamlNode> queries = node.allowOnly(List.of("name", "same")).require("same").items();
    if (queries.size() != 2) {
      throw node.require("same")
          .error(
              "Expected two queries here, not " + queries.size() + ".",
              "Between brackets, put quotes round a query that holds a comma.");
    }
    return new Check.Same(
        name, EmbeddedSql.readQuery(queries.getFirst()), EmbeddedSql.readQuery(queries.getLast()));
  }

  private static Check healthy(YamlNode node) {
    YamlNode scope = node.allowOnly(List.of("name", "healthy")).require("healthy");
    if (!scope.text().matches("(?i:true)|streams|tasks")) {
      throw scope.error("Expected true, streams or tasks here.", "Else remove the check.");
    }
    return new Check.Healthy(
        node.get("name").map(YamlNode::text).orElse("healthy"),
        !scope.text().equals("tasks"),
        !scope.text().equals("streams"));
  }

  /** The name of a check that is written {@code key: true}, which by default is that key. */
  private static String nameOfFlag(YamlNode check, String key) {
    YamlNode flag = check.allowOnly(List.of("name", key)).require(key);
    if (!flag.bool()) {
      throw flag.error("This check can only be '" + key + ": true'.", "Else remove it.");
    }
    return check.get("name").map(YamlNode::text).orElse(key);
  }

  /** A time with no offset is in UTC, as YAML has it. */
  private static Instant instant(YamlNode node) {
    String text =
        node.text()
            .replaceFirst("^(\\d{4}-\\d\\d-\\d\\d)$", "$1T00:00")
            .replaceFirst(" ", "T")
            .replace(" ", "")
            .replaceFirst("([-+]\\d\\d)(\\d\\d)$", "$1:$2");
    String hint = "Write a time such as 2026-01-05T00:00:00Z, in the years 1970 to 9000.";
    try {
      TemporalAccessor parsed =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              text, OffsetDateTime::from, LocalDateTime::from);
      OffsetDateTime time =
          parsed instanceof LocalDateTime local
              ? local.atOffset(ZoneOffset.UTC)
              : (OffsetDateTime) parsed;
      if (time.getYear() < 1970 || time.getYear() > 9000) {
        throw node.error("This start is out of range.", hint);
      }
      return time.toInstant().truncatedTo(ChronoUnit.MILLIS);
    } catch (DateTimeParseException _) {
      throw node.error("'" + node.text() + "' is not a time.", hint);
    }
  }

  static Duration duration(YamlNode node) {
    return Durations.parse(node.text())
        .orElseThrow(
            () -> node.error("'" + node.text() + "' is not a length of time.", Durations.HINT));
  }

  static Duration duration(YamlNode mapping, String key, Duration fallback) {
    return requireNonNullElse(optionalDuration(mapping, key), fallback);
  }

  static @Nullable Duration optionalDuration(YamlNode mapping, String key) {
    return mapping.get(key).map(ScenarioReader::duration).orElse(null);
  }

  static int count(YamlNode mapping, String key, int fallback, int most) {
    long count = mapping.get(key).map(YamlNode::wholeNumber).orElse((long) fallback);
    if (count < 1 || count > most) {
      throw mapping.require(key).error("Expected a number from 1 to " + most + ".", null);
    }
    return (int) count;
  }

  static double amount(YamlNode node) {
    if (!node.text().matches("\\d{1,9}(\\.\\d+)?|\\.\\d+")) {
      throw node.error("Expected a number such as 3 or 0.5, not '" + node.text() + "'.", null);
    }
    return Double.parseDouble(node.text());
  }

  /** One of an enum's constants, which are written in lower case. */
  static <E extends Enum<E>> Optional<E> choice(YamlNode mapping, String key, Class<E> type) {
    List<E> all = List.of(type.getEnumConstants());
    return mapping
        .get(key)
        .map(node ->
            all.stream()
                .filter(each -> each.name().equalsIgnoreCase(node.text()))
                .findFirst()
                .orElseThrow(() ->
                    node.error(
                        "Expected "
                            + all.stream().map(PartYaml::wordFor).collect(joining(" or "))
                            + " here.",
                        null)));
  }
}
