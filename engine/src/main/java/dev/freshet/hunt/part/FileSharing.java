package dev.freshet.hunt.part;

import dev.freshet.account.history.FileLoad;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.FileRead;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One stage often holds the files of many tables. This guesses which feeds' files a part of the
 * design never reads. A wrong guess shows when the part is run by itself.
 */
final class FileSharing {
  /** What differs between the files of one feed: a placeholder, a number or a date. */
  private static final Pattern VARYING = Pattern.compile("(?:\\{\\w+}|[\\d-])+");

  private final Design design;
  private final Map<Feed, Files> byFeed = new IdentityHashMap<>();

  /**
   * A feed's files: the form of their paths, and the tables that they were seen to be loaded into.
   */
  private record Files(String path, Set<String> tables) {}

  FileSharing(Design design, List<Feed> feeds, List<FileLoad> loads) {
    this.design = design;
    Map<String, Set<String>> tablesByPath =
        loads.stream()
            .collect(
                Collectors.groupingBy(
                    load -> formOf(load.file().path()),
                    Collectors.mapping(FileLoad::table, Collectors.toSet())));
    for (Feed feed : feeds) {
      if (feed.route() instanceof FeedRoute.Files files && feed.makesUpRows()) {
        ObjectId stage =
            ObjectId.of(
                ObjectKind.STAGE, RunContext.resolve(design, ObjectKind.STAGE, feed.into()));
        byFeed.put(
            feed,
            new Files(
                formOf(stage, files.name()),
                tablesByPath.getOrDefault(formOf(files.name()), Set.of())));
      }
    }
  }

  /** Those of some feeds that a part can do without, given its objects and what they write. */
  Set<Feed> unread(List<Feed> feeds, List<ObjectId> objects, Set<String> written) {
    List<String> read =
        objects.stream()
            .flatMap(object -> DesignAnalysis.of(design).runBy(object).stream())
            .flatMap(statement -> FileRead.in(statement, design).stream())
            .flatMap(
                each -> each.stage().map(stage -> formOf(stage, each.location().path())).stream())
            .toList();
    return feeds.stream()
        .filter(feed -> {
          Files files = byFeed.get(feed);
          return files != null
              && Collections.disjoint(files.tables(), written)
              && (!files.tables().isEmpty()
                  || (!read.isEmpty() && read.stream().noneMatch(files.path()::startsWith)));
        })
        .collect(Collectors.toSet());
  }

  private String formOf(ObjectId stage, String path) {
    String root =
        design.find(stage).flatMap(object -> object.property(Setting.URL)).orElse(stage.toString());
    return root + (root.endsWith("/") ? "" : "/") + formOf(path);
  }

  private static String formOf(String path) {
    return VARYING.matcher(path).replaceAll("#");
  }
}
