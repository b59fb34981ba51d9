package dev.freshet.scenario.context;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.Column;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.TypedValue;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the feeds of a scenario made up, kept so that later runs get the same. Without it, one more
 * column in a source would shift every random value. Its runs must come one after another.
 */
public final class FeedRecording {
  private final Map<String, Track> tracks = new HashMap<>();

  public Track trackOf(String feed) {
    return tracks.computeIfAbsent(feed, _ -> new Track());
  }

  /** One feed's part of the tape. Its changes are numbered from 0. */
  public static final class Track {
    private final Map<String, Map<Long, TypedValue>> values = new HashMap<>();
    private final Map<Long, Map<String, Object>> picks = new HashMap<>();
    private final Map<String, String> firstNames = new HashMap<>();

    /** The value that a column first had in a change, which is the one given if this is new. */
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

    /** Goes on giving a column its values after it is renamed. */
    public void follow(List<Column> before, List<Column> after) {
      for (Column column : after) {
        before.stream()
            .filter(old -> old.slot() == column.slot() && !values.containsKey(column.name()))
            .forEach(old -> firstNames.put(column.name(), firstNameOf(old.name())));
      }
    }

    /**
     * What told apart the row that a change first picked, which is empty if it found none.
     *
     * @param picked the values of the row that it picks now, by column
     */
    public Map<String, Object> pick(long change, Map<String, Object> picked) {
      return picks.computeIfAbsent(change, _ -> picked);
    }

    public String firstNameOf(String column) {
      return firstNames.getOrDefault(column, column);
    }
  }
}
