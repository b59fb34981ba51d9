package dev.freshet.export.rehearsal;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.export.migration.DesignRenames;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.compare.Comparison;
import dev.freshet.scenario.context.FeedRecording;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Trees;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the feeds of the live scenario use the wanted design's names, as producers would. */
final class FeedRenames {
  private final Release release;
  private final DesignRenames renames;

  FeedRenames(Release release) {
    this.release = release;
    this.renames = new DesignRenames(release.live(), release.wanted());
  }

  /** For each feed of a table or a stage that a migration renames, narrows or drops. */
  List<FeedRecording.Handover> handovers(ScenarioFile file) {
    return file.scenario().feeds().stream().flatMap(feed -> handover(feed).stream()).toList();
  }

  private Optional<FeedRecording.Handover> handover(Feed feed) {
    DesignObject target =
        release.live().find(feed.kindFed(), Parser.name(feed.into())).orElse(null);
    if (target == null || !release.isMigration()) {
      return Optional.empty();
    }
    ObjectId id = renames.newIdOf(target.id());
    if (release.wanted().find(id).isEmpty()) {
      return Optional.of(
          new FeedRecording.Handover(feed, null, target.id().parts(), id.parts(), Map.of(), false));
    }
    if (feed.route() instanceof FeedRoute.Files files && files.like() != null) {
      return ofFiles(feed, files, target.id(), id);
    }
    Map<String, String> renamed = renames.columnsOf(target.id());
    List<String> kept = DesignColumns.namesOf(release.wanted(), id);
    List<String> live = DesignColumns.namesOf(release.live(), target.id());
    Function<String, Optional<String>> successor =
        written -> {
          String name = Parser.name(written).last();
          return Optional.ofNullable(renamed.get(name))
              .map(Scope::spell)
              .or(() ->
                  Optional.of(written).filter(_ -> kept.contains(name) || !live.contains(name)));
        };
    SequencedMap<String, String> columns = new LinkedHashMap<>(feed.columns());
    String key = feed.key();
    if (feed.route() instanceof FeedRoute.Direct) {
      columns.clear();
      feed.columns()
          .forEach((name, sql) ->
              successor.apply(name).ifPresent(own -> columns.put(own, withNames(sql, renamed))));
      key =
          Optional.ofNullable(key)
              .or(() -> Optional.of("ID").filter(renamed::containsKey))
              .flatMap(successor)
              .orElse(null);
    }
    Feed next = successor(feed, target.id(), id, key, columns, feed.route());
    return next.equals(feed) && renamed.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new FeedRecording.Handover(
                feed,
                next,
                target.id().parts(),
                id.parts(),
                feed.route() instanceof FeedRoute.Direct ? renamed : Map.of(),
                false));
  }

  /** Files that have the columns of a table go on having them. */
  private Optional<FeedRecording.Handover> ofFiles(
      Feed feed, FeedRoute.Files files, ObjectId stage, ObjectId newStage) {
    ObjectId table = Comparison.tableNamed(release.live(), requireNonNull(files.like()));
    ObjectId newTable = renames.newIdOf(table);
    Feed next =
        successor(
            feed,
            stage,
            newStage,
            feed.key(),
            feed.columns(),
            newTable.equals(table) ? files : files.like(newTable.toString()));
    boolean reshaped =
        !DesignColumns.namesOf(release.live(), table)
            .equals(DesignColumns.namesOf(release.wanted(), newTable));
    return Optional.of(
            new FeedRecording.Handover(
                feed, next, stage.parts(), newStage.parts(), renames.columnsOf(table), reshaped))
        .filter(_ -> reshaped || !next.equals(feed));
  }

  private static Feed successor(
      Feed feed,
      ObjectId target,
      ObjectId newTarget,
      @Nullable String key,
      SequencedMap<String, String> columns,
      FeedRoute route) {
    return new Feed(
        newTarget.equals(target) ? feed.into() : newTarget.toString(),
        feed.every(),
        feed.rows(),
        feed.from(),
        feed.until(),
        key,
        feed.mix(),
        columns,
        feed.volume(),
        route);
  }

  private static String withNames(String sql, Map<String, String> renamed) {
    var text = new StringBuilder(sql);
    Trees.expressions(EmbeddedSql.expression(sql)).stream()
        .filter(
            expr -> expr instanceof Expr.Column column && renamed.containsKey(column.name().last()))
        .map(Expr.Column.class::cast)
        .sorted(Comparator.comparingInt(column -> -column.span().start()))
        .forEach(column ->
            text.replace(
                column.span().start(),
                column.span().end(),
                Scope.spell(requireNonNull(renamed.get(column.name().last())))));
    return text.toString();
  }

  /** The scenario with the feeds as they are after a migration. */
  ScenarioFile applyTo(ScenarioFile file) {
    ScenarioFile changed = file;
    for (FeedRecording.Handover handover : handovers(file)) {
      if (handover.feed().equals(handover.next())) {
        continue;
      }
      changed =
          handover.next() == null
              ? changed.removing(handover.feed()).tidied()
              : changed.changing(handover.feed(), handover.next());
    }
    return changed;
  }
}
