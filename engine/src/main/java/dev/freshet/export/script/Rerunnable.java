package dev.freshet.export.script;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.DesignObject;
import dev.freshet.export.output.Shipment;
import dev.freshet.sql.tree.Create;
import java.util.Set;

/** Rewrites the user's statements so that running them again does no harm. */
public final class Rerunnable {
  private final Set<ObjectId> tracked;
  private final Comments comments;

  public Rerunnable(Shipment shipment) {
    tracked = shipment.tracked();
    comments = new Comments(shipment.design());
  }

  /** A step's statement, under its comments. */
  public String text(Deployment.Step step) {
    DesignObject object = step.object();
    return comments.of(step.statement())
        + (object == null ? step.statement().span().text() : Spelling.create(object, mode(object)));
  }

  /**
   * What holds no state is replaced, unless a stream lies over it. Even OR ALTER would turn change
   * tracking off beneath a stream.
   */
  private Create.Mode mode(DesignObject object) {
    if (tracked.contains(object.id())) {
      return Create.Mode.IF_NOT_EXISTS;
    }
    if (object.definition() instanceof Create.Task
        || object.definition() instanceof Create.Alert
        || object.definition().header().mode() == Create.Mode.OR_ALTER) {
      return Create.Mode.OR_ALTER;
    }
    return switch (object.kind()) {
      case PROCEDURE, FUNCTION, VIEW -> Create.Mode.OR_REPLACE;
      default -> Create.Mode.IF_NOT_EXISTS;
    };
  }
}
