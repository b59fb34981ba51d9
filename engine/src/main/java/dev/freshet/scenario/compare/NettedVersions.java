package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.run.Result;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table that keeps the versions of rows. Two changes to a row in one batch are merged into one,
 * so earlier versions may be missing. The last version of each key must be there.
 *
 * @param keyOrigins for each column of the key that is a plain copy, the columns that it copies
 * @param version the columns that tell one version of a key from another
 * @param tracked those of them in which a change makes a new version
 * @param flags those that say whether a version is current or deleted
 */
record NettedVersions(
    List<String> key,
    Map<String, List<ColumnId>> keyOrigins,
    List<String> version,
    List<String> tracked,
    List<String> flags)
    implements BatchRule {
  /** Merging changes loses an occasional version, but hardly ever this many consecutive ones. */
  private static final int TELLING_STRETCH = 8;

  @Override
  public Optional<Difference> unexplained(
      Difference found,
      Result expected,
      Result actual,
      Map<ObjectId, TableContents> sources,
      ZoneId zone) {
    if (!expected.columnNames().containsAll(key)
        || isOnlyRepeated(found, expected, actual)
        || endsInStrangeVersions(expected, actual)) {
      return Optional.of(found);
    }
    Map<@Nullable Object, Result> wanted = RowBag.groups(expected, key);
    Map<@Nullable Object, Result> present = RowBag.groups(actual, key);
    Map<String, Set<@Nullable Object>> surviving = survivingKeys(sources);
    Result missing = RowBag.emptied(expected);
    Result extra = RowBag.emptied(actual);
    Set<@Nullable Object> keys = new LinkedHashSet<>(wanted.keySet());
    keys.addAll(present.keySet());
    for (Object each : keys) {
      Result should = wanted.getOrDefault(each, RowBag.emptied(expected));
      Result is = present.getOrDefault(each, RowBag.emptied(actual));
      if (!isNetted(should, is, isDeleted(should.rows().isEmpty() ? is : should, surviving))) {
        missing.rows().addAll(should.rows());
        extra.rows().addAll(is.rows());
      }
    }
    return Difference.between(found.table(), missing, extra, found.columns(), zone);
  }

  /** A batch that is written twice adds only copies of versions that are already there. */
  private boolean isOnlyRepeated(Difference found, Result expected, Result actual) {
    return found.effect() == Difference.Effect.DOUBLED
        && (seesVersions(expected) || found.repeated() >= TELLING_STRETCH)
        && RowBag.of(expected, version).rows().equals(RowBag.of(actual, version).rows());
  }

  /**
   * Without a column that a migration adds or changes, two versions may look like one row twice.
   */
  private boolean seesVersions(Result rows) {
    return rows.columnNames().containsAll(version);
  }

  private boolean endsInStrangeVersions(Result expected, Result actual) {
    RowBag known = RowBag.of(expected, version);
    Result versions = RowBag.project(actual, version);
    int size = versions.rows().size();
    return size >= TELLING_STRETCH
        && IntStream.range(size - TELLING_STRETCH, size)
            .allMatch(row -> known.count(RowBag.keyOf(versions, row)) == 0);
  }

  private boolean isNetted(Result should, Result is, boolean deleted) {
    if (should.rows().isEmpty() || is.rows().isEmpty()) {
      return deleted;
    }
    RowBag wanted = RowBag.of(should, version);
    RowBag present = RowBag.of(is, version);
    if (wanted.equals(present)
        || (seesVersions(should)
            && wanted.rows().size() == 1
            && wanted.rows().equals(present.rows()))) {
      return false;
    }

    return endsAlike(should, is, flags) && (deleted || endsAlike(should, is, tracked));
  }

  private static boolean endsAlike(Result should, Result is, List<String> columns) {
    return Objects.equals(
        RowBag.keyOf(RowBag.project(should, columns), should.rows().size() - 1),
        RowBag.keyOf(RowBag.project(is, columns), is.rows().size() - 1));
  }

  private Map<String, Set<@Nullable Object>> survivingKeys(Map<ObjectId, TableContents> sources) {
    Map<String, Set<@Nullable Object>> surviving = new HashMap<>();
    keyOrigins.forEach((column, origins) -> {
      Set<@Nullable Object> values = new HashSet<>();
      for (ColumnId origin : origins) {
        TableContents source = sources.get(origin.object());
        if (source == null || !source.rows().columnNames().contains(origin.name())) {
          return;
        }
        values.addAll(RowBag.of(source.rows(), List.of(origin.name())).rows());
      }
      surviving.put(column, values);
    });
    return surviving;
  }

  private static boolean isDeleted(Result versions, Map<String, Set<@Nullable Object>> surviving) {
    return surviving.entrySet().stream()
        .anyMatch(column ->
            !column
                .getValue()
                .contains(RowBag.keyOf(RowBag.project(versions, List.of(column.getKey())), 0)));
  }
}
