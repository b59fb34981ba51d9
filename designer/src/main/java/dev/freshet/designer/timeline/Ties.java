package dev.freshet.designer.timeline;

import dev.freshet.account.history.StreamSample;
import dev.freshet.account.history.TaskRun;
import dev.freshet.designer.timeline.lane.OffsetLane;
import dev.freshet.designer.timeline.lane.PlotPainter;
import dev.freshet.designer.timeline.model.Axis;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The lines that connect each move of a stream's offset to the attempt that moved it. */
final class Ties {
  /** Any closer, and they would hide more than they show. */
  private static final double LEAST_GAP = 24;

  private Ties() {}

  static void paint(
      PlotPainter ink,
      Axis axis,
      List<Plot.Band> bands,
      ToDoubleFunction<Plot.Band> topOf,
      Optional<TaskRun> picked) {
    Map<String, Plot.Band> byCard = new HashMap<>();
    bands.forEach(
        band -> band.lane().heading().subject().ifPresent(card -> byCard.put(card, band)));
    for (Plot.Band band : bands) {
      if (band.lane() instanceof OffsetLane stream) {
        List<StreamSample> moves = stream.movesIn(axis);
        boolean sparse = moves.size() * LEAST_GAP < axis.width();
        for (StreamSample move : moves) {
          boolean own = picked.filter(attempt -> attempt.id() == move.taskRun()).isPresent();
          Plot.Band mover =
              sparse || own ? stream.moverOf(move).map(byCard::get).orElse(null) : null;
          if (mover != null) {
            double x = Math.floor(axis.x(move.time())) + 1.5;
            ink.line(
                own ? "timeline-offset" : "timeline-pending",
                1,
                x,
                topOf.applyAsDouble(mover) + mover.height() / 2,
                x,
                topOf.applyAsDouble(band) + band.height() / 2);
          }
        }
      }
    }
  }
}
