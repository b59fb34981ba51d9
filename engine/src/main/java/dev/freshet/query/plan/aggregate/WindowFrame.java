package dev.freshet.query.plan.aggregate;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.plan.Sort;

/** Which rows of its partition a window function sees from each row. */
public record WindowFrame(Edge start, Edge end) {
  public static final WindowFrame WHOLE = new WindowFrame(new Unbounded(), new Unbounded());
  public static final WindowFrame RUNNING = new WindowFrame(new Unbounded(), new Peers());

  /** One end of a frame. */
  public sealed interface Edge {}

  /** The partition's own end. */
  public record Unbounded() implements Edge {}

  /** The rows that tie with the current one. */
  public record Peers() implements Edge {}

  /** A number of rows after the current one, or if negative before it. */
  public record RowOffset(long rows) implements Edge {}

  /** Where the sort key passes a limit that is worked out from the current row. */
  public record ValueOffset(Sort.Key key, Operand limit) implements Edge {}
}
