package dev.freshet.scenario;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.FileRead;
import dev.freshet.query.stage.CsvDialect;
import dev.freshet.scenario.FileContents.Content;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;

/** Works out the feeds whose files a design's COPYs, pipes and external tables can read. */
final class FileFeeds {
  /** The tables that get rows from these feeds. */
  final Set<ObjectId> loaded = new HashSet<>();

  /** The tables whose files come from outside, but cannot be made up or would not be noticed. */
  final SequencedSet<ObjectId> stranded = new LinkedHashSet<>();

  private final Design design;
  private final Duration every;
  private final Duration from;
  private final Map<List<String>, Feed> byPath = new LinkedHashMap<>();

  /** The files that suit one reader. */
  private record Plan(FileRead read, ObjectId stage, List<Route.Files> routes, Content content) {
    /** Whether its reader would come upon the other's files, and choke on them. */
    boolean isUpsetBy(Plan other) {
      Route.Files mine = routes.getFirst();
      Route.Files theirs = other.routes.getFirst();
      boolean alike =
          mine.isJson()
              ? theirs.isJson()
              : !theirs.isJson()
                  && mine.header() == theirs.header()
                  && mine.delimiter() == theirs.delimiter()
                  && content.equals(other.content);
      return stage.equals(other.stage)
          && !alike
          && other.routes.stream().anyMatch(route -> FileNames.isTaken(route.name(), read));
    }
  }

  FileFeeds(Design design, Duration every, Duration from) {
    this.design = design;
    this.every = every;
    this.from = from;
    var contents = new FileContents(design);
    List<FileRead> reads = FileRead.allOf(design);
    List<Plan> plans = reads.stream().flatMap(read -> plan(read, contents).stream()).toList();
    for (FileRead read : reads) {
      read.target()
          .ifPresent(
              read.stage().filter(this::isWritten).isPresent() ? loaded::add : stranded::add);
    }
    for (Plan plan : plans) {
      if (plans.stream().noneMatch(other -> other.isUpsetBy(plan))) {
        plan.routes().forEach(route -> add(nameOf(plan.stage()), route, plan.content()));
        plan.read().target().ifPresent(loaded::add);
      }
    }
    stranded.removeAll(loaded);
    for (DesignObject stage : design.objects(ObjectKind.STAGE)) {
      String name = nameOf(stage.id());
      if (!design.beyond(stage.id(), Edge.Kind.SOURCE).isEmpty()
          && !isWritten(stage.id())
          && byPath.values().stream().noneMatch(feed -> feed.into().equals(name))) {
        add(name, Route.Files.MADE_UP, new Content(null, null, new LinkedHashMap<>()));
      }
    }
  }

  List<Feed> feeds() {
    return List.copyOf(byPath.values());
  }

  private boolean isWritten(ObjectId stage) {
    return !design.before(stage, Edge.Kind.WRITE).isEmpty();
  }

  private Optional<Plan> plan(FileRead read, FileContents contents) {
    DesignObject stage = read.stage().flatMap(design::find).orElse(null);
    Map<String, String> format = read.format(design);
    String type = format.getOrDefault("TYPE", "CSV").toUpperCase(Locale.ROOT);
    String delimiter = CsvDialect.unescaped(format.getOrDefault("FIELD_DELIMITER", ","));
    String compression = format.getOrDefault("COMPRESSION", "AUTO").toUpperCase(Locale.ROOT);
    if (stage == null
        || isWritten(stage.id())
        || waitsToBeTold(read.reader())
        || !CsvDialect.unescaped(format.getOrDefault("RECORD_DELIMITER", "\n")).equals("\n")
        || format.getOrDefault("ENCODING", "").matches("(?i)UTF.?(16|32).*")
        || !type.matches("CSV|JSON")
        || !compression.matches("AUTO|GZIP|NONE")
        || !(delimiter.isEmpty() || Route.Files.isDelimiter(delimiter))) {
      return Optional.empty();
    }
    boolean json = type.equals("JSON");
    boolean header =
        !json && (read.matchesByName() || !format.getOrDefault("SKIP_HEADER", "0").equals("0"));
    List<Route.Files> routes =
        FileNames.readBy(
                read, (json ? ".json" : ".csv") + (compression.equals("GZIP") ? ".gz" : ""))
            .stream()
            .filter(name -> Route.Files.isPath(name, false) && Route.Files.canMakeUp(name))
            .map(name ->
                new Route.Files(
                    name, null, header, delimiter.isEmpty() ? ',' : delimiter.charAt(0), null))
            .filter(route -> route.isJson() == json)
            .toList();
    return contents
        .of(read, format)
        .filter(_ -> !routes.isEmpty())
        .map(content -> new Plan(read, stage.id(), routes, content));
  }

  /** Without AUTO_INGEST, a pipe loads only the files that a client names. */
  private static boolean waitsToBeTold(DesignObject reader) {
    return reader.kind() == ObjectKind.PIPE
        && reader.property("AUTO_INGEST").filter("TRUE"::equalsIgnoreCase).isEmpty();
  }

  /** Readers of one path share its files, which as JSON have the fields of them all. */
  private void add(String stage, Route.Files route, Content content) {
    Feed feed =
        byPath.computeIfAbsent(
            List.of(stage, route.name()),
            _ ->
                new Feed(
                    stage,
                    every,
                    Feed.DEFAULT_ROWS,
                    from,
                    null,
                    content.key(),
                    Feed.Mix.INSERTS,
                    new LinkedHashMap<>(content.fields()),
                    Volume.PLAIN,
                    route.like(content.like())));
    if (route.isJson()) {
      content
          .fields()
          .forEach((name, sql) -> {
            if (!name.equals(feed.key())) {
              feed.columns().putIfAbsent(name, sql);
            }
          });
    }
  }

  private String nameOf(ObjectId id) {
    return design.settings().scope().nameOf(id);
  }
}
