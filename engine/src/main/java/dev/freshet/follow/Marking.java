package dev.freshet.follow;

import dev.freshet.storage.RowTracer;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies a row's marks to each row that is made from it. */
abstract class Marking<M> implements RowTracer {
  /**
   * Keyed by array identity, and weakly, since a row that nothing refers to any more needs no mark.
   */
  private final Map<Object, List<M>> marks = new WeakHashMap<>();

  private final int mostPerRow;
  private List<M> consulted = List.of();

  Marking(int mostPerRow) {
    this.mostPerRow = mostPerRow;
  }

  final List<M> marksOf(@Nullable Object @Nullable [] row) {
    return row == null ? List.of() : marks.getOrDefault(row, List.of());
  }

  final void mark(@Nullable Object[] row, List<M> own) {
    marks.put(row, own);
  }

  @Override
  public void read(@Nullable Object[] stored, @Nullable Object[] row) {
    carry(stored, row);
  }

  @Override
  public final void carry(@Nullable Object[] from, @Nullable Object[] to) {
    add(to, marksOf(from));
  }

  @Override
  public final @Nullable Object[] make(
      @Nullable Object[] from, Supplier<@Nullable Object[]> maker) {
    List<M> outer = consulted;
    consulted = List.of();
    try {
      @Nullable Object[] made = maker.get();
      carry(from, made);
      add(made, consulted);
      return made;
    } finally {
      consulted = outer;
    }
  }

  @Override
  public final void consulted(@Nullable Object[] row) {
    consulted = union(consulted, marksOf(row));
  }

  private void add(@Nullable Object[] row, List<M> more) {
    if (!more.isEmpty()) {
      marks.put(row, union(marksOf(row), more));
    }
  }

  final List<M> union(List<M> first, List<M> second) {
    if (first.isEmpty() || second.isEmpty() || first.size() >= mostPerRow) {
      return first.isEmpty() ? second : first;
    }
    return Stream.concat(first.stream(), second.stream()).distinct().limit(mostPerRow).toList();
  }
}
