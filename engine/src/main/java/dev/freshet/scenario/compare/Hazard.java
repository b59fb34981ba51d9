package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.analysis.AnalysedStatement;
import java.util.List;

/** Something on the way into a table that makes its rows depend on when the tasks run. */
public sealed interface Hazard {
  /** A stream that several tasks consume. */
  record SharedStream(ObjectId stream, List<ObjectId> tasks) implements Hazard {}

  /** A statement that picks its rows by the clock. */
  record ClockWindow(AnalysedStatement by) implements Hazard {}

  /** A table that holds one batch, which one graph puts there or clears and another reads. */
  record Handover(ObjectId table, ObjectId writer, ObjectId reader) implements Hazard {}

  /** A statement that consumes a stream, but takes only some of its rows. */
  record LimitedRead(AnalysedStatement by, ObjectId stream) implements Hazard {}
}
