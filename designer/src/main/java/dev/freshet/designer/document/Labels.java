package dev.freshet.designer.document;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.gesture.NameUse;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.diagram.Captions;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.StoredRun;
import dev.freshet.themes.KindIcon;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** How objects are named and pictured wherever the window shows them. */
public final class Labels {
  private Labels() {}

  /** A name as people write it: in lower case, unless its case matters. */
  public static String name(String name) {
    return Captions.name(name);
  }

  public static String name(ObjectId id) {
    return name(id.name());
  }

  public static String names(List<ObjectId> ids) {
    return ids.stream().map(Labels::name).collect(joining(", "));
  }

  /** The file's name and the line. */
  public static String place(Span span) {
    String file = span.source().name();
    return file.substring(file.lastIndexOf('/') + 1) + ":" + span.line();
  }

  /** The object that a usage is in, or else its file. */
  public static String owner(NameUse usage) {
    return usage.owner() == null ? usage.place().source().name() : name(usage.owner());
  }

  /** A stored run, as a list to pick from has it. */
  public static String run(StoredRun run) {
    return Stream.of(
            "Run " + run.number(),
            run.name(),
            run.setup().scenario(),
            run.verdict().outcome().word(),
            time(run.createdAt()))
        .filter(Objects::nonNull)
        .collect(joining(" · "));
  }

  /** A time of the real clock. */
  public static String time(Instant time) {
    return DateTimeFormatter.ofPattern("MMM d, HH:mm", Locale.ENGLISH)
        .format(time.atZone(ZoneId.systemDefault()));
  }

  public static String noun(ObjectKind kind) {
    return kind.keyword().toLowerCase(Locale.ROOT);
  }

  /** A problem with its way out. */
  public static String problem(Diagnostic problem) {
    return problem.hint() == null
        ? problem.message()
        : problem.message().replaceFirst("(?<=[^.?!])$", ".") + " " + problem.hint();
  }

  public static KindIcon icon(ObjectKind kind) {
    return switch (kind) {
      case TABLE, EXTERNAL_TABLE -> KindIcon.TABLE;
      case VIEW, MATERIALIZED_VIEW -> KindIcon.VIEW;
      case DYNAMIC_TABLE -> KindIcon.DYNAMIC;
      case STREAM -> KindIcon.STREAM;
      case TASK, TASK_GRAPH, ALERT -> KindIcon.TASK;
      case PROCEDURE, FUNCTION -> KindIcon.ROUTINE;
      case STAGE -> KindIcon.STAGE;
      case PIPE -> KindIcon.PIPE;
      case FILE_FORMAT -> KindIcon.FORMAT;
      default -> KindIcon.OTHER;
    };
  }
}
