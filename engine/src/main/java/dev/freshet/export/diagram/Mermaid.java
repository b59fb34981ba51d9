package dev.freshet.export.diagram;

import static java.util.stream.Collectors.joining;

import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.export.output.Export;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A design as a Mermaid flowchart. */
public final class Mermaid {
  private Mermaid() {}

  public static Export of(Design design) {
    return Export.of(of(Sketch.of(design)), List.of());
  }

  /** The cards are n1, n2 and so on. */
  static String of(Sketch sketch) {
    Map<String, String> nodes = new HashMap<>();
    var chart = new StringBuilder("flowchart LR\n");
    for (Sketch.Card card : sketch.cards()) {
      String node = "n" + (nodes.size() + 1);
      nodes.put(card.id(), node);
      chart.append("  %s%s%s\n".formatted(node, shape(card), card.external() ? ":::external" : ""));
    }
    int graphs = 0;
    for (Sketch.Frame frame : sketch.frames()) {
      chart.append("  subgraph g%s[\"%s\"]\n".formatted(++graphs, escaped(frame.title())));
      frame
          .members()
          .forEach(member -> chart.append("    ").append(nodes.get(member)).append('\n'));
      chart.append("  end\n");
    }
    sketch
        .links()
        .forEach(link ->
            chart.append(
                "  %s %s %s\n"
                    .formatted(nodes.get(link.from()), arrow(link.kind()), nodes.get(link.to()))));
    if (sketch.cards().stream().anyMatch(Sketch.Card::external)) {
      chart.append("  classDef external stroke-dasharray: 5 4\n");
    }
    return chart.toString();
  }

  private static String shape(Sketch.Card card) {
    String label = "\"" + escaped(card.title()) + "<br>" + escaped(card.subtitle()) + "\"";
    return switch (card.kind()) {
      case STREAM -> "([" + label + "])";
      case TASK, ALERT -> "(" + label + ")";
      case PROCEDURE -> "[[" + label + "]]";
      case STAGE, PIPE -> "[/" + label + "/]";
      case TABLE, EXTERNAL_TABLE -> "[(" + label + ")]";
      default -> "[" + label + "]";
    };
  }

  private static String arrow(Edge.Kind kind) {
    return switch (kind) {
      case AFTER -> "==>";
      case FINALIZER -> "-.->|finalizer|";
      case TRIGGER -> "-.->|triggers|";
      case CONSUME -> "-->|consumed|";
      case READ -> "-->|read|";
      case CALL -> "-.->|called|";
      default -> "-->";
    };
  }

  /** Whatever Mermaid, Markdown or HTML might read as its own becomes a character code. */
  private static String escaped(String text) {
    return text.codePoints()
        .mapToObj(c ->
            Character.isLetterOrDigit(c) || " _.,-·".indexOf(c) >= 0
                ? Character.toString(c)
                : "#" + c + ";")
        .collect(joining());
  }
}
