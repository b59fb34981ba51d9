package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Suggestions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * What layout.json holds: how the pipeline is drawn, and nothing that changes what it does.
 *
 * @param positions of nodes, by {@link ObjectId#key} or any other key that the canvas chooses
 */
public record Layout(SortedMap<String, Point> positions, List<Note> notes, List<Group> groups) {
  public static final Layout EMPTY = new Layout(new TreeMap<>(), List.of(), List.of());

  private static final int FORMAT = 1;

  /** The top left corner of a node. */
  public record Point(double x, double y) {}

  /** Text on the canvas. Its position is kept under its id. */
  public record Note(String id, String text) {}

  /** A titled frame round the nodes with these keys. */
  public record Group(String id, String title, List<String> members) {}

  public Layout {
    positions = Collections.unmodifiableSortedMap(new TreeMap<>(positions));
    notes = List.copyOf(notes);
    groups = List.copyOf(groups);
  }

  /** Throws an {@link InputException} if the file is damaged, or of a newer format. */
  public static Layout read(String json) {
    try {
      JsonNode root = JsonMapper.shared().readTree(json);
      if (root.path("format").asInt(FORMAT) > FORMAT) {
        throw new InputException(
            "layout.json has format "
                + root.path("format")
                + ", and this Freshet reads up to "
                + FORMAT
                + ". Use a newer Freshet.");
      }
      allowOnly(root, "format", "positions", "notes", "groups");
      SortedMap<String, Point> positions = new TreeMap<>();
      root.path("positions")
          .forEachEntry((key, at) ->
              positions.put(key, new Point(at.required(0).asDouble(), at.required(1).asDouble())));
      return new Layout(
          positions,
          root.path("notes").valueStream().map(Layout::note).toList(),
          root.path("groups").valueStream().map(Layout::group).toList());
    } catch (JacksonException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      throw new InputException(
          "layout.json"
              + line
              + ": This is not a layout that Freshet can read. Mend the file, or delete it to"
              + " arrange the canvas afresh.",
          e);
    }
  }

  /** Refuses unknown keys, since the next save would silently drop a misspelt one. */
  private static void allowOnly(JsonNode node, String... keys) {
    List<String> known = List.of(keys);
    for (String key : node.propertyNames()) {
      if (!known.contains(key)) {
        throw new InputException(
            "layout.json: Unknown key '" + key + "'. " + Suggestions.forKey(key, known));
      }
    }
  }

  private static Note note(JsonNode node) {
    allowOnly(node, "id", "text");
    return new Note(node.required("id").asString(), node.path("text").asString(""));
  }

  private static Group group(JsonNode node) {
    allowOnly(node, "id", "title", "members");
    return new Group(
        node.required("id").asString(),
        node.path("title").asString(""),
        node.path("members").valueStream().map(JsonNode::asString).toList());
  }

  /** One line for each thing, so that moving a node changes one line in version control. */
  public String toJson() {
    JsonMapper json = JsonMapper.shared();
    Stream<String> places =
        positions.entrySet().stream()
            .map(e ->
                json.writeValueAsString(e.getKey())
                    + ": ["
                    + Math.round(e.getValue().x())
                    + ", "
                    + Math.round(e.getValue().y())
                    + "]");
    return "{\n  \"format\": "
        + FORMAT
        + ",\n  \"positions\": "
        + lines("{", places, "}")
        + ",\n  \"notes\": "
        + lines(
            "[",
            notes.stream()
                .map(note ->
                    json.createObjectNode()
                        .put("id", note.id())
                        .put("text", note.text())
                        .toString()),
            "]")
        + ",\n  \"groups\": "
        + lines("[", groups.stream().map(Layout::toJson), "]")
        + "\n}\n";
  }

  private static String toJson(Group group) {
    ObjectNode node =
        JsonMapper.shared().createObjectNode().put("id", group.id()).put("title", group.title());
    group.members().forEach(node.putArray("members")::add);
    return node.toString();
  }

  private static String lines(String open, Stream<String> items, String close) {
    StringJoiner joined =
        new StringJoiner(",\n    ", open + "\n    ", "\n  " + close).setEmptyValue(open + close);
    items.forEach(joined::add);
    return joined.toString();
  }

  public Layout moved(Map<String, Point> places) {
    SortedMap<String, Point> all = new TreeMap<>(positions);
    all.putAll(places);
    return new Layout(all, notes, groups);
  }

  /** With a note added, or put in place of the one with its id. */
  public Layout with(Note note) {
    return new Layout(
        positions,
        Stream.concat(notes.stream().filter(n -> !n.id().equals(note.id())), Stream.of(note))
            .toList(),
        groups);
  }

  /** With a group added, or put in place of the one with its id. */
  public Layout with(Group group) {
    return new Layout(
        positions,
        notes,
        Stream.concat(groups.stream().filter(g -> !g.id().equals(group.id())), Stream.of(group))
            .toList());
  }

  /** Without the node, note or group that has this key. A group left empty goes too. */
  public Layout without(String key) {
    SortedMap<String, Point> rest = new TreeMap<>(positions);
    rest.remove(key);
    return new Layout(
        rest,
        notes.stream().filter(note -> !note.id().equals(key)).toList(),
        groups.stream()
            .map(g ->
                new Group(
                    g.id(),
                    g.title(),
                    g.members().stream().filter(member -> !member.equals(key)).toList()))
            .filter(g -> !g.id().equals(key) && !g.members().isEmpty())
            .toList());
  }

  public Layout renamed(String key, String newKey) {
    SortedMap<String, Point> all = new TreeMap<>(positions);
    Point place = all.remove(key);
    if (place != null) {
      all.put(newKey, place);
    }
    return new Layout(
        all,
        notes,
        groups.stream()
            .map(g ->
                new Group(
                    g.id(),
                    g.title(),
                    g.members().stream().map(m -> m.equals(key) ? newKey : m).toList()))
            .toList());
  }
}
