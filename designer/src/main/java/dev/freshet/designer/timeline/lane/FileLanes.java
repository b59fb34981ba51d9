package dev.freshet.designer.timeline.lane;

import static java.util.Objects.requireNonNull;

import dev.freshet.account.history.FileLoad;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.timeline.lane.SpanLane.Stretch;
import dev.freshet.designer.timeline.lane.SpanLane.Tone;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.timeline.model.Subjects;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.query.run.FileReport;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that come to each stage and leave it, and those that each pipe loads. */
public final class FileLanes {
  private FileLanes() {}

  public static List<Lane> ofStages(Recording recording) {
    return lanes(
        recording,
        ObjectKind.STAGE,
        recording.timeline().files().stream(),
        Timeline.FileChange::stage,
        file ->
            new Stretch(
                file.time(),
                file.time(),
                file.size() == null ? Tone.PLAIN : Tone.STEP,
                (file.size() == null ? "removed · " : "file · ") + file.path(),
                file.size() == null ? "It has left the stage." : Widgets.count(file.size(), "byte"),
                null));
  }

  public static List<Lane> ofPipes(Recording recording) {
    return lanes(
        recording,
        ObjectKind.PIPE,
        recording.timeline().history().loads().stream().filter(load -> load.pipe() != null),
        load -> requireNonNull(load.pipe()),
        FileLanes::load);
  }

  /** From when the pipe heard of the file. */
  private static Stretch load(FileLoad load) {
    FileReport file = load.file();
    FileReport.Problem error = file.firstError();
    Tone tone =
        switch (file.status()) {
          case LOADED -> Tone.PLAIN;
          case PARTIALLY_LOADED -> Tone.HINDRANCE;
          case LOAD_FAILED -> Tone.HARM;
        };
    return new Stretch(
        load.queuedAt(),
        load.loadedAt(),
        tone,
        (tone == Tone.HARM ? "failed · " : "loaded · ") + file.path(),
        file.rowsLoaded()
            + " of "
            + Widgets.count(file.rowsParsed(), "row")
            + " loaded into "
            + Subjects.title(load.table())
            + (error == null ? "" : "\nLine " + error.line() + ": " + error.message()),
        null);
  }

  private static <T> List<Lane> lanes(
      Recording recording,
      ObjectKind kind,
      Stream<T> items,
      Function<T, String> fullName,
      Function<T, Stretch> stretch) {
    return items
        .collect(Collectors.groupingBy(fullName, TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .flatMap(object ->
            SpanLanes.laneOf(
                new Lane.Heading(
                    Labels.icon(kind),
                    Subjects.title(object.getKey()),
                    "",
                    Optional.of(Subjects.of(kind, object.getKey()))),
                recording,
                object.getValue().stream().map(stretch))
                .stream())
        .toList();
  }
}
