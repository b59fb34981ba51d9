package dev.freshet.scenario;

import dev.freshet.design.text.TextEdit;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;

/**
 * One value in a scenario's text, for a form to show and change.
 *
 * @param path from the top of the file; within a list, the item's index from 0
 */
public record ScenarioKey(List<String> path) {
  public static ScenarioKey of(String... path) {
    return new ScenarioKey(List.of(path));
  }

  /** A key within this one's mapping, or an index within its list. */
  public ScenarioKey then(String... more) {
    return new ScenarioKey(Stream.concat(path.stream(), Stream.of(more)).toList());
  }

  /** The value as written, or nothing if it is left out. */
  public String read(ScenarioFile file) {
    return find(parse(file)).filter(YamlNode::isText).map(YamlNode::text).orElse("");
  }

  /**
   * Sets the value, or for blank text leaves it out. Throws an {@link InputException} if the
   * scenario would not be valid.
   */
  public ScenarioFile write(ScenarioFile file, String text) {
    YamlNode root = parse(file);
    Optional<TextEdit> edit =
        text.isBlank() && parent().find(root).filter(YamlNode::isList).isEmpty()
            ? remove(root)
            : Optional.of(set(root, YamlEdits.scalar(text.strip())));
    return edit.map(
            change -> ScenarioFile.read(new Source(file.path(), change.applyTo(file.text()))))
        .orElse(file);
  }

  private TextEdit set(YamlNode root, String value) {
    YamlNode holder = parent().find(root).orElse(null);
    if (holder == null) {
      SequencedMap<String, String> entries = new LinkedHashMap<>();
      // A feed with no mix inserts, and goes on doing so when it is given another share.
      if (parent().path.getLast().equals("mix")) {
        entries.put("insert", "1");
      }
      entries.put(path.getLast(), value);
      return parent().set(root, YamlEdits.mapping(entries));
    } else if (!holder.isList()) {
      return YamlEdits.set(holder, path.getLast(), value);
    }
    List<String> items =
        new ArrayList<>(
            holder.items().stream().map(item -> YamlEdits.scalar(item.text())).toList());
    items.set(Integer.parseInt(path.getLast()), value);
    return parent().set(root, "[" + String.join(", ", items) + "]");
  }

  /** Removing a mapping's last key removes the mapping too, unless it is an item of a list. */
  private Optional<TextEdit> remove(YamlNode root) {
    return find(root)
        .flatMap(_ -> parent().find(root))
        .flatMap(holder ->
            path.size() > 1
                    && holder.entries().size() == 1
                    && parent().parent().find(root).filter(YamlNode::isMapping).isPresent()
                ? parent().remove(root)
                : YamlEdits.remove(holder, path.getLast()));
  }

  private ScenarioKey parent() {
    return new ScenarioKey(path.subList(0, path.size() - 1));
  }

  private Optional<YamlNode> find(YamlNode root) {
    Optional<YamlNode> found = Optional.of(root);
    for (String step : path) {
      found =
          found.flatMap(node ->
              node.isList()
                  ? node.items().stream().skip(Integer.parseInt(step)).findFirst()
                  : node.get(step));
    }
    return found;
  }

  private static YamlNode parse(ScenarioFile file) {
    return YamlNode.parse(new Source(file.path(), file.text()));
  }
}
