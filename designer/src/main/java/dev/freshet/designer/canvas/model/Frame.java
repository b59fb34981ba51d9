package dev.freshet.designer.canvas.model;

import dev.freshet.design.TaskGraph;
import dev.freshet.layout.Box;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A titled outline round some cards: a task graph, or a group that the user made. */
public record Frame(String id, Kind kind, String title, List<String> members) {
  /** The id of the frame of a root task's graph is this, then the id of the root. */
  public static final String GRAPH_OF = "graph of ";

  private static final double PADDING = 16;
  private static final double TITLE_HEIGHT = 18;

  /** Who drew the frame. */
  public enum Kind {
    GROUP,
    TASK_GRAPH,
    /** A schema or a task graph that was opened among closed ones. */
    OPENED
  }

  /** A graph object is its own frame, so selecting the one selects the other. */
  public static String idOf(TaskGraph graph) {
    return graph.object().map(object -> object.id().key()).orElse(GRAPH_OF + graph.root().key());
  }

  /** The part of a frame's box that its title needs. */
  static Box titleIn(Box box) {
    return new Box(box.x(), box.y(), box.width(), TITLE_HEIGHT / 2);
  }

  /** Where the frame lies, given where the cards do. A group leaves room for a graph within it. */
  Optional<Box> around(Map<String, Box> cards) {
    double padding = kind == Kind.GROUP ? PADDING + 8 : PADDING;
    double headroom = kind == Kind.GROUP ? 2 * TITLE_HEIGHT : TITLE_HEIGHT;
    return Box.around(members.stream().map(cards::get).filter(Objects::nonNull).toList())
        .map(box -> box.grown(padding))
        .map(box -> new Box(box.x(), box.y() - headroom, box.width(), box.height() + headroom));
  }
}
