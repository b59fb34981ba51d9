package dev.freshet.design.yaml;

import static java.util.stream.Collectors.joining;

import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.node.StringNode;

/**
 * The smallest text edits that change a YAML document. New values are given as one line of YAML.
 */
public final class YamlEdits {
  private static final Pattern PLAIN = Pattern.compile("(?!null$)\\w([\\w .$/-]*[\\w$])?");

  private YamlEdits() {}

  /** Text as a YAML value, in quotes if it needs them. */
  public static String scalar(String text) {
    return PLAIN.matcher(text).matches() ? text : StringNode.valueOf(text).toString();
  }

  /** {@code {key: value, ...}}, of values that are YAML already. */
  public static String mapping(SequencedMap<String, String> entries) {
    return entries.entrySet().stream()
        .map(entry -> scalar(entry.getKey()) + ": " + entry.getValue())
        .collect(joining(", ", "{", "}"));
  }

  /** Gives a key of a mapping a value, adding the key if need be. */
  public static TextEdit set(YamlNode mapping, String key, String value) {
    YamlNode.Entry entry = mapping.entry(key).orElse(null);
    if (entry == null) {
      return add(mapping, scalar(key) + ": " + value);
    }
    Span old = entry.value().span();
    return entry.value().isBlock() || old.text().isEmpty()
        ? TextEdit.replace(entry.key().span().to(old), entry.key().span().text() + ": " + value)
        : TextEdit.replace(old, value);
  }

  /** Gives a value to a key within keys, adding those that are missing. */
  public static TextEdit setAt(YamlNode mapping, List<String> path, String value) {
    String key = path.getFirst();
    List<String> rest = path.subList(1, path.size());
    YamlNode inner = mapping.get(key).filter(YamlNode::isMapping).orElse(null);
    if (inner != null && !rest.isEmpty()) {
      return setAt(inner, rest, value);
    }
    if (mapping.entry(key).isPresent() || !(mapping.isBlock() || mapping.isBlankDocument())) {
      String nested = value;
      for (String name : rest.reversed()) {
        nested = "{" + scalar(name) + ": " + nested + "}";
      }
      return set(mapping, key, nested);
    }
    var lines = new StringBuilder(scalar(key) + ":");
    for (int depth = 1; depth < path.size(); depth++) {
      lines
          .append('\n')
          .append(mapping.isBlock() ? indent(mapping) : "")
          .repeat("  ", depth)
          .append(scalar(path.get(depth)))
          .append(':');
    }
    return add(mapping, lines + " " + value);
  }

  /** Removes a key within keys, and with it those that would be left empty. */
  public static Optional<TextEdit> removeAt(YamlNode mapping, List<String> path) {
    if (path.size() == 1 || holdsOnly(mapping.get(path.getFirst()), path.subList(1, path.size()))) {
      return remove(mapping, path.getFirst());
    }
    return mapping
        .get(path.getFirst())
        .flatMap(inner -> removeAt(inner, path.subList(1, path.size())));
  }

  private static boolean holdsOnly(Optional<YamlNode> mapping, List<String> path) {
    return mapping
        .filter(node ->
            path.isEmpty()
                || (node.entries().size() == 1
                    && holdsOnly(node.get(path.getFirst()), path.subList(1, path.size()))))
        .isPresent();
  }

  /** Adds an item to the list under a key, adding the key if need be. */
  public static TextEdit append(YamlNode mapping, String key, String item) {
    YamlNode list = mapping.get(key).orElse(null);
    if (list != null && list.isList()) {
      return add(list, list.isBlock() ? "- " + item : item);
    } else if (list != null) {
      return set(mapping, key, "[" + scalar(list.text()) + ", " + item + "]");
    } else if (mapping.isMapping() && !mapping.isBlock()) {
      return set(mapping, key, "[" + item + "]");
    }
    String line = "\n" + (mapping.isBlock() ? indent(mapping) : "") + "  - " + item;
    YamlNode empty = mapping.entry(key).map(YamlNode.Entry::value).orElse(null);
    if (empty == null) {
      return add(mapping, scalar(key) + ":" + line);
    }
    return empty.span().text().isEmpty()
        ? atEndOfLine(empty.span(), line)
        : set(mapping, key, "[" + item + "]");
  }

  /** Removes a key and its value, if they are there. */
  public static Optional<TextEdit> remove(YamlNode mapping, String key) {
    return mapping
        .entry(key)
        .map(entry -> removePart(mapping, entry.key().span().to(entry.value().span())));
  }

  public static TextEdit removeItem(YamlNode list, int index) {
    Span item = list.items().get(index).span();
    if (!list.isList()) {
      return TextEdit.replace(item, "[]");
    } else if (!list.isBlock()) {
      return removePart(list, item);
    }
    return removeFromBlock(item);
  }

  private static TextEdit removeFromBlock(Span item) {
    int dash = item.source().text().lastIndexOf('-', item.start() - 1);
    return TextEdit.remove(item.source().span(dash, item.end()));
  }

  /** Edits that do not overlap, and remove all the items of a list but some. */
  public static List<TextEdit> keepItems(YamlNode list, IntPredicate wanted) {
    List<YamlNode> items = list.items();
    IntStream all = IntStream.range(0, items.size());
    if (list.isList() && list.isBlock()) {
      return all.filter(wanted.negate())
          .mapToObj(index -> removeFromBlock(items.get(index).span()))
          .toList();
    }
    return List.of(
        TextEdit.replace(
            list.span(),
            all.filter(wanted)
                .mapToObj(index -> items.get(index).span().text())
                .collect(Collectors.joining(", ", "[", "]"))));
  }

  private static TextEdit removePart(YamlNode collection, Span part) {
    Source source = part.source();
    Span whole = collection.span();
    String after = source.text().substring(part.end(), Math.max(part.end(), whole.end()));
    Matcher separator =
        Pattern.compile(collection.isBlock() ? "[ \t]*(#.*)?\n\\s*" : "\\s*,\\s*").matcher(after);
    boolean followsDash =
        !source.text().substring(source.startOfLine(part.line()), part.start()).isBlank();
    if (collection.isBlock() && !followsDash) {
      return TextEdit.remove(part);
    } else if (separator.lookingAt()) {
      return TextEdit.replace(source.span(part.start(), part.end() + separator.end()), "");
    }
    String before = source.text().substring(0, part.start()).stripTrailing();
    return TextEdit.replace(
        source.span(before.endsWith(",") ? before.length() - 1 : part.start(), part.end()), "");
  }

  private static TextEdit add(YamlNode collection, String part) {
    Span span = collection.span();
    Source source = span.source();
    if (collection.isBlock()) {
      return atEndOfLine(span, "\n" + indent(collection) + part);
    } else if (collection.isEmpty()) {
      if (!collection.isBlankDocument()) {
        return TextEdit.replace(span, (span.text().isEmpty() ? " {" : "{") + part + "}");
      }
      return TextEdit.replace(span, (span.column() == 1 ? "" : "\n") + part + "\n");
    }
    List<YamlNode> parts =
        collection.isList()
            ? collection.items()
            : collection.entries().stream().map(YamlNode.Entry::value).toList();
    return parts.isEmpty()
        ? TextEdit.insert(source, span.end() - 1, part)
        : TextEdit.insert(source, parts.getLast().span().end(), ", " + part);
  }

  private static TextEdit atEndOfLine(Span span, String text) {
    int end = span.source().text().indexOf('\n', span.end());
    return TextEdit.insert(span.source(), end < 0 ? span.source().text().length() : end, text);
  }

  private static String indent(YamlNode block) {
    return " ".repeat(block.span().column() - 1);
  }
}
