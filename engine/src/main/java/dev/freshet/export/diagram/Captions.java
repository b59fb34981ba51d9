package dev.freshet.export.diagram;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.clock.schedule.Schedule;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.FileFormats;
import dev.freshet.design.TaskGraph;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What is drawn of a design, and the words on its cards, wherever it is drawn. */
public record Captions(Design design) {
  /** A card has no room for a longer name, and its link shows the parent anyway. */
  private static final int LONGEST_PARENT = 16;

  private static final Set<ObjectKind> DRAWN =
      EnumSet.of(
          ObjectKind.TABLE,
          ObjectKind.EXTERNAL_TABLE,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.VIEW,
          ObjectKind.MATERIALIZED_VIEW,
          ObjectKind.STREAM,
          ObjectKind.TASK,
          ObjectKind.ALERT,
          ObjectKind.PROCEDURE,
          ObjectKind.STAGE,
          ObjectKind.FILE_FORMAT,
          ObjectKind.PIPE);

  /** The only database that holds anything, or else the default one. */
  private record UsualDatabase(String name) {
    static UsualDatabase of(Design design) {
      List<String> used =
          design.objects().stream()
              .map(object -> object.id().parts())
              .filter(parts -> parts.size() > 2)
              .map(List::getFirst)
              .distinct()
              .toList();
      return new UsualDatabase(used.size() == 1 ? used.getFirst() : design.settings().database());
    }
  }

  public static boolean isDrawn(ObjectKind kind) {
    return DRAWN.contains(kind);
  }

  /** Whether a graph has a frame. A task that stands alone needs none. */
  public static boolean isDrawn(TaskGraph graph) {
    return graph.tasks().size() > 1 || graph.object().isPresent();
  }

  /** A read through a view is already drawn, as the links into and out of the view. */
  public static boolean isDrawn(Edge edge) {
    return edge.kind() != Edge.Kind.READ
        || edge.via() == null
        || edge.via().family() != ObjectKind.TABLE;
  }

  /** A name as people write it: in lower case, unless its case matters. */
  public static String name(String name) {
    return Identifiers.isBare(name) ? name.toLowerCase(Locale.ROOT) : name;
  }

  /** The schema that holds an object, with its database if that is not the usual one. */
  public String place(ObjectId id) {
    List<String> parts = id.parts();
    if (parts.size() < 3) {
      return "Account";
    }
    return parts.getFirst().equals(design.derived(UsualDatabase.class, UsualDatabase::of).name())
        ? parts.get(1)
        : parts.getFirst() + "." + parts.get(1);
  }

  /** A schedule in words, or as written if it is not valid. */
  public static String schedule(String text) {
    try {
      return Schedule.parse(text).inWords();
    } catch (SqlException _) {
      return text;
    }
  }

  public String subtitle(DesignObject object) {
    return object.standIn() ? "stand-in · " + describe(object) : describe(object);
  }

  private String describe(DesignObject object) {
    return switch (object.kind()) {
      case TASK -> start(object);
      case STREAM ->
          !object.appendOnly()
              ? "standard"
              : object.property(Setting.INSERT_ONLY).isPresent() ? "insert-only" : "append-only";
      case STAGE -> object.property(Setting.URL).map(Credentials::hide).orElse("internal stage");
      case FILE_FORMAT -> "file format";
      case PIPE ->
          object.property(Setting.AUTO_INGEST).filter("TRUE"::equalsIgnoreCase).isPresent()
              ? "as files arrive"
              : "when told of files";
      case DYNAMIC_TABLE ->
          object
              .property("TARGET_LAG")
              .map(lag ->
                  lag.equalsIgnoreCase("DOWNSTREAM")
                      ? "as its readers need"
                      : "within " + lag.toLowerCase(Locale.ROOT))
              .orElse("refreshed by hand");
      case TABLE -> place(object.id());
      default -> object.noun() + " · " + place(object.id());
    };
  }

  public String footer(DesignObject object) {
    return switch (object.kind()) {
      case TASK ->
          role(object)
              + design
                  .property(object.id(), Setting.WAREHOUSE)
                  .map(Captions::name)
                  .orElse("serverless");
      case STREAM ->
          design.before(object.id(), Edge.Kind.SOURCE).stream()
              .findFirst()
              .map(source -> "on " + name(source.name()))
              .orElse("no source yet");
      case STAGE ->
          new FileFormats(design).typeOf(object.id())
              + (object.option("DIRECTORY", "ENABLE").filter("TRUE"::equalsIgnoreCase).isPresent()
                  ? " · directory"
                  : "");
      case FILE_FORMAT -> new FileFormats(design).typeOf(object.id());
      case PIPE ->
          design.beyond(object.id(), Edge.Kind.WRITE).stream()
              .findFirst()
              .map(table -> "into " + name(table.name()))
              .orElse("no table yet");
      case DYNAMIC_TABLE ->
          object.lacksSource()
              ? "no source yet"
              : object.property(Setting.WAREHOUSE).map(Captions::name).orElse("");
      default -> {
        int columns = DesignColumns.of(design, object.id()).size();
        yield columns == 0 ? "" : columns + (columns == 1 ? " column" : " columns");
      }
    };
  }

  public String title(TaskGraph graph) {

    String retries =
        graph
            .setting(Setting.TASK_AUTO_RETRY_ATTEMPTS)
            .map(count -> " · " + count + (count.equals("1") ? " retry" : " retries"))
            .orElse("");
    return graph.object().map(object -> name(object.name())).orElse("Task graph")
        + " · "
        + start(graph.carrier())
        + retries;
  }

  private String role(DesignObject task) {
    boolean leads =
        !design.beyond(task.id(), Edge.Kind.AFTER).isEmpty()
            || !design.beyond(task.id(), Edge.Kind.FINALIZER).isEmpty();
    if (design.isSuspended(task.id())) {
      return "Suspended · ";
    }
    return leads && design.before(task.id(), Edge.Kind.AFTER).isEmpty() ? "Root · " : "";
  }

  /** What starts a task. */
  private String start(DesignObject task) {
    List<ObjectId> parents = design.before(task.id(), Edge.Kind.AFTER);
    if (!design.before(task.id(), Edge.Kind.FINALIZER).isEmpty()) {
      return "finalizer";
    } else if (!parents.isEmpty()) {
      String parent = name(parents.getFirst().name());
      return "after "
          + (parents.size() > 1
              ? parents.size() + " tasks"
              : parent.length() > LONGEST_PARENT ? "1 task" : parent);
    } else if (design.graphObjectOf(task.id()).isPresent()) {
      return "first in its graph";
    }
    return task.property(Setting.SCHEDULE)
        .map(Captions::schedule)
        .map(words -> words.replaceFirst("^Every", "every"))
        .orElse(task.condition().isPresent() ? "when data arrives" : "no schedule");
  }
}
