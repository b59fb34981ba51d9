package dev.freshet.design.yaml;

import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.CollectionNode;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A YAML value and its place. Reading it as the wrong type throws an {@link InputException} that
 * points at it. An empty value counts as an empty list and as an empty mapping.
 */
public final class YamlNode {
  private static final int DEEPEST_NESTING = 50;
  private static final Set<String> NULLS = Set.of("", "~", "null");

  /** A key and its value. */
  public record Entry(YamlNode key, YamlNode value) {}

  private final Source source;
  private final @Nullable Node node;

  private YamlNode(Source source, @Nullable Node node) {
    this.source = source;
    this.node = node;
  }

  public static YamlNode parse(Source source) {
    // With a smaller buffer the reader fails on an emoji that straddles its end.
    LoadSettings settings =
        LoadSettings.builder().setBufferSize(source.text().length() + 1).build();
    try {
      int depth = 0;
      for (Event event : new Parse(settings).parseString(source.text())) {
        depth +=
            event instanceof CollectionStartEvent
                ? 1
                : event instanceof CollectionEndEvent ? -1 : 0;
        if (depth > DEEPEST_NESTING) {
          throw fault(source, event.getStartMark(), "This is nested too deeply.");
        }
      }
      return new YamlNode(source, new Compose(settings).composeString(source.text()).orElse(null));
    } catch (MarkedYamlEngineException e) {
      throw fault(source, e.getProblemMark(), "This is not valid YAML: " + e.getProblem() + ".");
    } catch (YamlEngineException e) {
      throw fault(source, Optional.empty(), "This is not valid YAML: " + e.getMessage() + ".");
    }
  }

  private static InputException fault(Source source, Optional<Mark> mark, String message) {
    int at = offset(source, mark);
    // The reader often stumbles only on the line after one with such a space.
    int noBreak = source.text().indexOf(":\u00a0");
    if (noBreak >= 0 && noBreak <= at) {
      return new InputException(
          Diagnostic.error(source.span(noBreak + 1, noBreak + 2), "This is a no-break space.")
              .withHint("Type an ordinary space after the colon."));
    }
    String hint =
        "Indent with spaces, and put quotes round a value that holds a colon or a bracket.";
    return new InputException(Diagnostic.error(source.span(at, at), message).withHint(hint));
  }

  private static int offset(Source source, Optional<Mark> mark) {
    String text = source.text();
    int index = mark.map(Mark::getIndex).orElse(0);
    // Counting takes no time in Latin text, but stepping through it does.
    return text.codePointCount(0, text.length()) == text.length()
        ? index
        : text.offsetByCodePoints(0, index);
  }

  /** The value as written, without the comments and blank lines after it. */
  public Span span() {
    if (node == null) {
      return source.span(source.text().length(), source.text().length());
    }
    int start = offset(source, node.getStartMark());
    Node last = node;
    for (int depth = 0; depth < DEEPEST_NESTING && isBlock(last); depth++) {
      last =
          last instanceof MappingNode mapping
              ? mapping.getValue().getLast().getValueNode()
              : ((SequenceNode) last).getValue().getLast();
    }
    int end = Math.max(start, offset(source, last.getEndMark()));
    return source.span(start, start + source.text().substring(start, end).stripTrailing().length());
  }

  private static boolean isBlock(@Nullable Node node) {
    return node instanceof CollectionNode<?> collection
        && collection.getFlowStyle() == FlowStyle.BLOCK;
  }

  /** Whether this is a list or mapping written line by line, without brackets. */
  boolean isBlock() {
    return isBlock(node);
  }

  boolean isBlankDocument() {
    return node == null;
  }

  public boolean isEmpty() {
    return node == null
        || (node instanceof ScalarNode s && s.isPlain() && NULLS.contains(s.getValue()));
  }

  public boolean isText() {
    return node instanceof ScalarNode && !isEmpty();
  }

  public boolean isList() {
    return node instanceof SequenceNode;
  }

  public boolean isMapping() {
    return node instanceof MappingNode;
  }

  /** Whether this is a single value with no quotes round it. */
  public boolean isPlain() {
    return node instanceof ScalarNode scalar && scalar.isPlain();
  }

  /** Any single value, as written: {@code 007} stays "007". */
  public String text() {
    if (node instanceof ScalarNode scalar && !(scalar.isPlain() && scalar.getValue().isEmpty())) {
      return scalar.getValue();
    }
    throw error(
        "Expected a single value here.",
        isEmpty() ? null : "Put quotes round text that holds a colon or a bracket.");
  }

  public long wholeNumber() {
    String digits = text().replace("_", "");
    if (!digits.matches("[-+]?\\d{1,18}")) {
      throw error("Expected a whole number, not '" + text() + "'.", null);
    }
    return Long.parseLong(digits);
  }

  public boolean bool() {
    return switch (text().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw error("Expected true or false, not '" + text() + "'.", null);
    };
  }

  /** The items of a list. A single value counts as a list of one. */
  public List<YamlNode> items() {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream().map(item -> new YamlNode(source, item)).toList();
    } else if (isMapping()) {
      throw error("Expected a list here.", "Start each item with a dash.");
    }
    return isEmpty() ? List.of() : List.of(this);
  }

  public List<Entry> entries() {
    if (isEmpty()) {
      return List.of();
    }
    if (!(node instanceof MappingNode mapping)) {
      throw error(
          "Expected keys with values here.",
          "Write each as key: value, with a space after the colon.");
    }
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (NodeTuple tuple : mapping.getValue()) {
      YamlNode key = new YamlNode(source, tuple.getKeyNode());
      if (entries.put(key.text(), new Entry(key, new YamlNode(source, tuple.getValueNode())))
          != null) {
        throw key.error("The key '" + key.text() + "' is given twice.", "Keep one.");
      }
    }
    return List.copyOf(entries.values());
  }

  Optional<Entry> entry(String key) {
    return entries().stream().filter(entry -> entry.key().text().equals(key)).findFirst();
  }

  /** The value of a key, unless it is missing or empty. */
  public Optional<YamlNode> get(String key) {
    return entry(key).map(Entry::value).filter(value -> !value.isEmpty());
  }

  public YamlNode require(String key) {
    return get(key).orElseThrow(() -> error("The key '" + key + "' is missing here.", null));
  }

  /** Refuses any other key, and says which was probably meant. */
  public YamlNode allowOnly(List<String> keys) {
    for (Entry entry : entries()) {
      String key = entry.key().text();
      if (!keys.contains(key)) {
        throw entry.key().error("Unknown key '" + key + "'.", Suggestions.forKey(key, keys));
      }
    }
    return this;
  }

  /** Refuses a document whose {@code format} is newer than this version of Freshet reads. */
  public YamlNode requireFormat(int newest) {
    YamlNode format = get("format").orElse(null);
    if (format != null && format.wholeNumber() > newest) {
      throw format.error(
          "This file has format "
              + format.text()
              + ", and this Freshet reads up to "
              + newest
              + ".",
          "Use a newer Freshet.");
    } else if (format != null && format.wholeNumber() < 1) {
      throw format.error(
          "There is no format " + format.text() + ".", "Write format: " + newest + ".");
    }
    return this;
  }

  public InputException error(String message, @Nullable String hint) {
    return new InputException(Diagnostic.error(span(), message).withHint(hint));
  }
}
