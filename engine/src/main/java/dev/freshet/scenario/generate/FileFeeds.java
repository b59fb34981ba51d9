package dev.freshet.scenario.generate;

import dev.freshet.account.ConnectedAccount;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.datafile.Compression;
import dev.freshet.datafile.FileType;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.FileRead;
import dev.freshet.query.stage.CsvDialect;
import dev.freshet.scenario.generate.FileContents.Content;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.scenario.model.Volume;
import dev.freshet.scenario.values.ValueNeeds;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the feeds whose files a design's COPYs, pipes and external tables can read. */
public final class FileFeeds {
  /** The tables that get rows from these feeds. */
  public final Set<ObjectId> loaded = new HashSet<>();

  /**
   * The tables that load external files which Freshet cannot generate, or which nothing would pick
   * up.
   */
  public final SequencedSet<ObjectId> stranded = new LinkedHashSet<>();

  private final Design design;
  private final Duration every;
  private final Duration from;
  private final Map<List<String>, Feed> byPath = new LinkedHashMap<>();

  /**
   * A session in an empty account, for testing file names. It is created only if some SQL reads a
   * file's name.
   */
  private @Nullable ConnectedAccount scratch;

  /** The files that suit one reader. */
  private record Plan(
      FileRead read,
      FileNames names,
      ObjectId stage,
      List<FeedRoute.Files> routes,
      Content content) {
    /** Whether this plan's reader would pick up the other plan's files, and fail on them. */
    boolean isUpsetBy(Plan other) {
      FeedRoute.Files mine = routes.getFirst();
      FeedRoute.Files theirs = other.routes.getFirst();
      boolean alike =
          mine.type() == theirs.type()
              && Objects.equals(mine.root(), theirs.root())
              && (mine.type() != FileType.CSV
                  || (mine.header() == theirs.header()
                      && mine.delimiter() == theirs.delimiter()
                      && content.equals(other.content)));
      return stage.equals(other.stage)
          && !alike
          && other.routes.stream().anyMatch(route -> names.isTaken(route.name()));
    }
  }

  public FileFeeds(DesignAnalysis analysis, ValueNeeds needs, Duration every, Duration from) {
    this.design = analysis.design();
    this.every = every;
    this.from = from;
    var contents = new FileContents(design, needs);
    List<FileRead> reads = FileRead.allOf(analysis);
    List<Plan> plans;
    try {
      plans = reads.stream().flatMap(read -> plan(read, contents).stream()).toList();
    } finally {
      if (scratch != null) {
        scratch.close();
      }
    }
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
        add(name, FeedRoute.Files.MADE_UP, new Content(null, null, 0, new LinkedHashMap<>()));
      }
    }
  }

  public List<Feed> feeds() {
    return List.copyOf(byPath.values());
  }

  private boolean isWritten(ObjectId stage) {
    return !design.before(stage, Edge.Kind.WRITE).isEmpty();
  }

  private Optional<Plan> plan(FileRead read, FileContents contents) {
    DesignObject stage = read.stage().flatMap(design::find).orElse(null);
    Map<String, String> format = read.format(design);
    FileType type = FileType.named(format.getOrDefault("TYPE", "CSV")).orElse(null);
    String delimiter = CsvDialect.unescaped(format.getOrDefault("FIELD_DELIMITER", ","));
    String compression = format.getOrDefault("COMPRESSION", "AUTO").toUpperCase(Locale.ROOT);
    if (stage == null
        || isWritten(stage.id())
        || waitsToBeTold(read.reader())
        || !CsvDialect.unescaped(format.getOrDefault("RECORD_DELIMITER", "\n")).equals("\n")
        || format.getOrDefault("ENCODING", "").matches("(?i)UTF.?(16|32).*")
        || type == null
        || compression.equals("BROTLI")
        || !(delimiter.isEmpty() || FeedRoute.Files.isDelimiter(delimiter))) {
      return Optional.empty();
    }
    boolean header =
        type == FileType.CSV
            && (read.matchesByName() || !format.getOrDefault("SKIP_HEADER", "0").equals("0"));
    String packing =
        Stream.of(Compression.values())
            .filter(each -> each.name().equals(compression) && type != FileType.PARQUET)
            .map(Compression::extension)
            .findFirst()
            .orElse("");
    var names = new FileNames(read, design);
    List<FeedRoute.Files> routes =
        names
            .madeUp(
                type.extension() + packing, new FileNameUses(read, read.targets(), this::scratch))
            .stream()
            .filter(name -> FeedRoute.Files.isPath(name, false) && FeedRoute.Files.canMakeUp(name))
            .map(name ->
                new FeedRoute.Files(
                    name,
                    null,
                    header,
                    delimiter.isEmpty() ? ',' : delimiter.charAt(0),
                    null,
                    FileType.ofFileName(name).orElse(FileType.CSV) == type ? null : type,
                    "TRUE".equalsIgnoreCase(format.get("STRIP_OUTER_ELEMENT")) ? "rows" : null))
            .toList();
    return contents
        .of(read, format)
        .filter(_ -> !routes.isEmpty())
        .map(content -> new Plan(read, names, stage.id(), routes, content));
  }

  private Session scratch() {
    if (scratch == null) {
      scratch = ConnectedAccount.create();
    }
    return scratch.session();
  }

  /** Without AUTO_INGEST, a pipe loads only the files that a client names. */
  private static boolean waitsToBeTold(DesignObject reader) {
    return reader.kind() == ObjectKind.PIPE
        && reader.property(Setting.AUTO_INGEST).filter("TRUE"::equalsIgnoreCase).isEmpty();
  }

  /**
   * Readers of the same path share its files. Except in CSV, the files then have the fields of all
   * those readers.
   */
  private void add(String stage, FeedRoute.Files route, Content content) {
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
                        route.like(content.like()))
                    .withKeysOf(content.keyDigits()));
    if (route.type() != FileType.CSV) {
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
