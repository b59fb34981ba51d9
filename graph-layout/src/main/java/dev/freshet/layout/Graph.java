package dev.freshet.layout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is to be laid out. The order of the lists breaks ties. */
public record Graph(List<Node> nodes, List<Edge> edges) {
  /**
   * A node. Those that name the same cluster are kept together.
   *
   * @param guest whether it only lies on the way between members, and so stands under their outline
   */
  public record Node(
      String id, double width, double height, @Nullable String cluster, boolean guest) {

    public Node(String id, double width, double height, @Nullable String cluster) {
      this(id, width, height, cluster, false);
    }

    Box at(Point corner) {
      return new Box(corner.x(), corner.y(), width, height);
    }
  }

  /** An edge between two of the nodes. */
  public record Edge(String from, String to) {}
}
