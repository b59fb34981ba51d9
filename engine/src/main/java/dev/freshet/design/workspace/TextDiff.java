package dev.freshet.design.workspace;

import dev.freshet.design.Snapshot;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.jgit.diff.DiffAlgorithm;
import org.eclipse.jgit.diff.Edit;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

/** The lines in which two sets of texts differ, with a few lines around each change. */
public final class TextDiff {
  private static final int CONTEXT = 3;

  /** What a line of a diff is. */
  public enum Kind {
    /** Starts a stretch of lines, and names their file. */
    HEADING,
    SAME,
    REMOVED,
    ADDED
  }

  /**
   * The numbers count from 1 in the old and in the new text, and are 0 where that lacks the line.
   */
  public record Line(Kind kind, int before, int after, String text) {}

  private TextDiff() {}

  /** Without the layout, the scenarios and the tests. */
  public static Snapshot pipelineOf(Snapshot files) {
    return files.besideThatOf(Snapshot.of(Map.of()));
  }

  public static List<Line> between(Snapshot before, Snapshot after) {
    List<Line> lines = new ArrayList<>();
    before
        .differences(after)
        .forEach(file -> add(file, rawOf(before.text(file)), rawOf(after.text(file)), lines));
    return lines;
  }

  private static RawText rawOf(String text) {
    return new RawText(
        (text.isEmpty() || text.endsWith("\n") ? text : text + "\n")
            .getBytes(StandardCharsets.UTF_8));
  }

  private static void add(String file, RawText old, RawText now, List<Line> lines) {
    List<Edit> edits =
        DiffAlgorithm.getAlgorithm(DiffAlgorithm.SupportedAlgorithm.HISTOGRAM)
            .diff(RawTextComparator.DEFAULT, old, now);
    int next = -1;
    for (int i = 0; i < edits.size(); i++) {
      Edit edit = edits.get(i);
      int from = Math.max(0, edit.getBeginA() - CONTEXT);
      if (from > next) {
        lines.add(new Line(Kind.HEADING, 0, 0, file));
      }
      addSame(
          old, Math.max(from, next), edit.getBeginA(), edit.getBeginB() - edit.getBeginA(), lines);
      IntStream.range(edit.getBeginA(), edit.getEndA())
          .forEach(line -> lines.add(new Line(Kind.REMOVED, line + 1, 0, old.getString(line))));
      IntStream.range(edit.getBeginB(), edit.getEndB())
          .forEach(line -> lines.add(new Line(Kind.ADDED, 0, line + 1, now.getString(line))));
      next =
          Math.min(
              edit.getEndA() + CONTEXT,
              i + 1 < edits.size() ? edits.get(i + 1).getBeginA() : old.size());
      addSame(old, edit.getEndA(), next, edit.getEndB() - edit.getEndA(), lines);
    }
  }

  private static void addSame(RawText old, int from, int to, int shift, List<Line> lines) {
    IntStream.range(from, to)
        .forEach(line ->
            lines.add(new Line(Kind.SAME, line + 1, line + 1 + shift, old.getString(line))));
  }
}
