package dev.freshet.account.session;

import dev.freshet.query.run.Result;
import dev.freshet.value.SqlType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Declares the columns of a listing, each by how it is got from an item. */
public final class Listing<T> {
  private final List<Result.Heading> headings = new ArrayList<>();
  private final List<Function<T, @Nullable Object>> getters = new ArrayList<>();

  public Listing<T> text(String name, Function<T, ? extends @Nullable String> getter) {
    return column(name, SqlType.TEXT, getter::apply);
  }

  public Listing<T> number(String name, Function<T, @Nullable Long> getter) {
    return column(name, SqlType.INTEGER, getter::apply);
  }

  /** A timestamp, from epoch milliseconds. */
  public Listing<T> time(String name, Function<T, @Nullable Long> getter) {
    return column(
        name,
        SqlType.TIMESTAMP_LTZ,
        item -> Optional.ofNullable(getter.apply(item)).map(Instant::ofEpochMilli).orElse(null));
  }

  public Listing<T> column(String name, SqlType type, Function<T, @Nullable Object> getter) {
    headings.add(new Result.Heading(name, type));
    getters.add(getter);
    return this;
  }

  /** Adds the columns of a listing of something that each item has. */
  public <P> Listing<T> including(Listing<P> other, Function<T, P> part) {
    headings.addAll(other.headings);
    other.getters.forEach(getter -> getters.add(item -> getter.apply(part.apply(item))));
    return this;
  }

  /** YES or NO, as the SQL standard's views say it. */
  public Listing<T> yesOrNo(String name, Predicate<T> test) {
    return text(name, item -> test.test(item) ? "YES" : "NO");
  }

  /** Y or N, as SHOW says it. */
  public Listing<T> letter(String name, Predicate<T> test) {
    return text(name, item -> test.test(item) ? "Y" : "N");
  }

  public Listing<T> flag(String name, Predicate<T> test) {
    return column(name, SqlType.BOOLEAN, test::test);
  }

  /** The last column again, under the names that other views give it. */
  public Listing<T> alsoAs(String... names) {
    for (String name : names) {
      column(name, headings.getLast().type(), getters.getLast());
    }
    return this;
  }

  /** The same columns, with their names as views spell them, in place of those of SHOW. */
  public Listing<T> inUpperCase() {
    headings.replaceAll(
        heading -> new Result.Heading(heading.name().toUpperCase(Locale.ROOT), heading.type()));
    return this;
  }

  public boolean has(String name) {
    return headings.stream().anyMatch(heading -> heading.name().equalsIgnoreCase(name));
  }

  public Result of(List<T> items) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (T item : items) {
      @Nullable Object[] row = new Object[getters.size()];
      for (int i = 0; i < row.length; i++) {
        row[i] = getters.get(i).apply(item);
      }
      rows.add(row);
    }
    return new Result(List.copyOf(headings), rows);
  }
}
