package dev.freshet.design;

import dev.freshet.account.cost.CostModel;
import dev.freshet.account.cost.Rate;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.text.TextEdit;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The keys {@code prices} and {@code durations} of freshet.yaml: reading them, and editing them.
 */
public final class CostSettings {
  private static final String CURRENCY = "currency";
  public static final String TASKS = "tasks";
  private static final BigDecimal MOST = BigDecimal.TEN.pow(9);

  private CostSettings() {}

  /** A model with what the file, or one of its environments, says about it. */
  static CostModel read(YamlNode node, CostModel base, Function<YamlNode, String> taskName) {
    SortedMap<Rate, Double> rates = new TreeMap<>(base.rates());
    for (Rate.Section section : Rate.Section.values()) {
      List<String> keys = new ArrayList<>(section.rates().stream().map(Rate::key).toList());
      keys.add(section == Rate.Section.PRICES ? CURRENCY : TASKS);
      node.get(section.key()).ifPresent(given -> given.allowOnly(keys));
      for (Rate rate : section.rates()) {
        find(node, section, rate.key())
            .ifPresent(value -> rates.put(rate, number(value, rate.least())));
      }
    }
    SortedMap<String, Double> factors = new TreeMap<>(base.taskFactors());
    find(node, Rate.Section.DURATIONS, TASKS)
        .map(YamlNode::entries)
        .orElse(List.of())
        .forEach(entry -> factors.put(taskName.apply(entry.key()), number(entry.value(), 0)));
    return new CostModel(
        find(node, Rate.Section.PRICES, CURRENCY).map(YamlNode::text).orElse(base.currency()),
        rates,
        factors);
  }

  private static Optional<YamlNode> find(YamlNode node, Rate.Section section, String key) {
    return node.get(section.key()).flatMap(given -> given.get(key));
  }

  private static double number(YamlNode node, double least) {
    return parse(node.text(), least)
        .orElseThrow(() -> node.error(complaint(node.text(), least), null))
        .doubleValue();
  }

  private static Optional<BigDecimal> parse(String text, double least) {
    return Optional.of(text.strip().replace("_", ""))
        .filter(digits -> digits.matches("\\d*\\.?\\d+([eE][-+]?\\d{1,2})?"))
        .map(BigDecimal::new)
        .filter(number -> number.doubleValue() >= least && number.compareTo(MOST) <= 0);
  }

  private static String complaint(String text, double least) {
    return "Expected a number from "
        + plain(least)
        + " to "
        + MOST
        + ", with a point before any decimals, not '"
        + text
        + "'.";
  }

  /** A number as freshet.yaml spells it. */
  public static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /** The edits that set a rate to a typed number, or with a blank text back to the usual. */
  public static List<TextEdit> setRate(Snapshot snapshot, Rate rate, String typed) {
    String value =
        typed.isBlank()
            ? null
            : parse(typed, rate.least())
                .orElseThrow(() -> new InputException(complaint(typed, rate.least())))
                .toPlainString();
    return snapshot.editsTo(with(snapshot, List.of(rate.section().key(), rate.key()), value));
  }

  public static List<TextEdit> setCurrency(Snapshot snapshot, String typed) {
    return snapshot.editsTo(
        with(
            snapshot,
            List.of(Rate.Section.PRICES.key(), CURRENCY),
            typed.isBlank() ? null : YamlEdits.scalar(typed.strip())));
  }

  /** The edits that set a task's factor, or with null take it away. */
  public static List<TextEdit> setFactors(Design design, Map<ObjectId, @Nullable Double> factors) {
    Snapshot edited = design.snapshot();
    for (Map.Entry<ObjectId, @Nullable Double> task : factors.entrySet()) {
      Double factor = task.getValue();
      edited =
          with(
              edited,
              List.of(Rate.Section.DURATIONS.key(), TASKS, keyOf(design, task.getKey())),
              factor == null ? null : plain(factor));
    }
    return design.snapshot().editsTo(edited);
  }

  /** The key under which a task has a factor, however that spells its name, or would have one. */
  private static String keyOf(Design design, ObjectId task) {
    return factorKeys(design.snapshot()).stream()
        .filter(key -> taskOf(design, key).equals(task))
        .map(YamlNode::text)
        .findFirst()
        .orElseGet(() -> design.settings().scope().nameOf(task));
  }

  /** The names under which a factor stands although the design has no such task. */
  static List<YamlNode> strayFactors(Design design) {
    try {
      return design.settings().costs().taskFactors().isEmpty()
          ? List.of()
          : factorKeys(design.snapshot()).stream()
              .filter(key -> design.find(taskOf(design, key)).isEmpty())
              .toList();
    } catch (InputException | SqlException _) {
      // That freshet.yaml cannot be read is reported already.
      return List.of();
    }
  }

  private static ObjectId taskOf(Design design, YamlNode key) {
    return design.settings().scope().resolve(ObjectKind.TASK, Parser.name(key.text()));
  }

  /** The names of the tasks that have a factor, each where it is written. */
  private static List<YamlNode> factorKeys(Snapshot snapshot) {
    return find(YamlNode.parse(snapshot.source(Snapshot.SETTINGS)), Rate.Section.DURATIONS, TASKS)
        .stream()
        .flatMap(tasks -> tasks.entries().stream())
        .map(YamlNode.Entry::key)
        .toList();
  }

  private static Snapshot with(Snapshot snapshot, List<String> path, @Nullable String value) {
    YamlNode root = YamlNode.parse(snapshot.source(Snapshot.SETTINGS));
    return snapshot.edited(
        value == null
            ? YamlEdits.removeAt(root, path).stream().toList()
            : List.of(YamlEdits.setAt(root, path, value)));
  }
}
