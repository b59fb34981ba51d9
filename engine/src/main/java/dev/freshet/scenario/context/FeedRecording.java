package dev.freshet.scenario.context;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.Column;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.TypedValue;
import dev.freshet.scenario.model.Feed;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Records the values that a scenario's feeds generated, so that later runs get the same ones.
 * Without it, adding one column to a source would shift every random value. The runs that share a
 * recording must not overlap.
 */
public final class FeedRecording {
  private final Map<List<Object>, Track> tracks = new HashMap<>();

  private final List<Handover> handovers;
  private boolean handedOver;
  private boolean migrating;

  /**
   * How the producer behind a feed adapts to a migration.
   *
   * @param next the feed from then on, unless its target is gone
   * @param columns the new names of those that are renamed, by their old ones
   * @param waits whether its files get other columns, so that it stages none during the migration
   */
  public record Handover(
      Feed feed,
      @Nullable Feed next,
      List<String> oldTarget,
      List<String> newTarget,
      Map<String, String> columns,
      boolean waits) {}

  public FeedRecording(List<Handover> handovers) {
    this.handovers = handovers;
  }

  /** Says whether the current or the next run uses the names of the new design. */
  public void setHandedOver(boolean handedOver) {
    this.handedOver = handedOver;
    this.migrating = false;
  }

  /** Lasts until the next {@link #setHandedOver}. */
  public void startMigration() {
    migrating = true;
  }

  public boolean holdsBack(Feed feed) {
    return migrating
        && handovers.stream()
            .anyMatch(handover -> handover.waits() && handover.feed().equals(feed));
  }

  /** How a feed of the old design changes with the migration, if it does. */
  public Optional<Handover> handoverOf(Feed feed) {
    return handovers.stream()
        .filter(handover -> handedOver && handover.feed().equals(feed))
        .findFirst();
  }

  /**
   * A feed is identified by the original name of its target, and by how many earlier feeds have the
   * same target.
   */
  public Track trackOf(List<String> target, long twins) {
    List<String> first =
        handovers.stream()
            .filter(handover ->
                handedOver && handover.next() != null && handover.newTarget().equals(target))
            .findFirst()
            .map(Handover::oldTarget)
            .orElse(target);
    Map<String, String> formerNames = new HashMap<>();
    handovers.stream()
        .filter(handover -> handover.oldTarget().equals(first))
        .forEach(handover -> handover.columns().forEach((old, name) -> formerNames.put(name, old)));
    return tracks.computeIfAbsent(List.of(first, twins), _ -> new Track(formerNames));
  }

  /** One feed's part of the recording. Its changes are numbered from 0. */
  public final class Track {
    private final Map<String, Map<Long, TypedValue>> values = new HashMap<>();
    private final Map<Long, Map<String, Object>> picks = new HashMap<>();
    private final Map<String, String> firstNames = new HashMap<>();
    private final Map<String, String> formerNames;

    private Track(Map<String, String> formerNames) {
      this.formerNames = formerNames;
    }

    /**
     * The recorded value of a column in a change. If there is none yet, this records and returns
     * the given value.
     */
    public @Nullable Object value(String column, long change, TypedValue made, ZoneId zone) {
      TypedValue first =
          values
              .computeIfAbsent(firstNameOf(column), _ -> new HashMap<>())
              .putIfAbsent(change, made);
      if (first == null || first.type().equals(made.type())) {
        return requireNonNullElse(first, made).value();
      }
      try {
        return first.castTo(made.type(), zone).value();
      } catch (SqlException _) {
        // The column has a new type, for which its producer would send other values.
        return made.value();
      }
    }

    /** Keeps giving a column its recorded values after it is renamed. */
    public void follow(List<Column> before, List<Column> after) {
      for (Column column : after) {
        before.stream()
            .filter(old ->
                old.slot() == column.slot()
                    && !values.containsKey(column.name())
                    && !old.name().equals(column.name())
                    && !formerNames.containsKey(column.name()))
            .forEach(old -> firstNames.put(column.name(), firstNameOf(old.name())));
      }
    }

    /**
     * Identifies the row that a change picked when it was first recorded. The result is empty if it
     * found no row.
     *
     * @param picked the values of the row that it picks now, by column
     */
    public Map<String, Object> pick(long change, Map<String, Object> picked) {
      return picks.computeIfAbsent(change, _ -> picked);
    }

    public String firstNameOf(String column) {
      String name = firstNames.getOrDefault(column, column);
      return handedOver ? formerNames.getOrDefault(column, name) : name;
    }
  }
}
