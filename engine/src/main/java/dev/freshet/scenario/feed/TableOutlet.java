package dev.freshet.scenario.feed;

import dev.freshet.account.DirectTable;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.Column;
import dev.freshet.scenario.model.Feed;
import dev.freshet.storage.Row;
import org.jspecify.annotations.Nullable;

/** Makes up changes, and writes them straight to a table. */
final class TableOutlet implements Outlet {
  private static final int INSERT = 0;
  private static final int UPDATE = 1;

  private final FeedContext feedContext;
  private final Session session;
  private final KeyCounter keys = new KeyCounter();
  private final double[] shares;
  private final double[] owed = new double[3];
  private final @Nullable RecordedChanges recorded;
  private @Nullable FeedRecipe recipe;

  TableOutlet(FeedContext feedContext) {
    Feed.Mix mix = feedContext.feed().mix();
    this.feedContext = feedContext;
    this.session = feedContext.session();
    this.recorded =
        feedContext
            .track()
            .map(track -> new RecordedChanges(track, feedContext.session()))
            .orElse(null);
    this.shares = new double[] {mix.insert(), mix.update(), mix.delete()};
  }

  @Override
  public void requireFit() {
    recipe();
  }

  private FeedRecipe recipe() {
    if (recipe == null || !recipe.table().isCurrent()) {
      DirectTable table = feedContext.table();
      if (recorded != null && recipe != null) {
        recorded.follow(recipe.table(), table);
      }
      recipe =
          FeedRecipe.of(
              feedContext.currentFeed().orElse(feedContext.feed()),
              table,
              feedContext.runContext(),
              recorded);
    }
    return recipe;
  }

  @Override
  public void write(long due) {
    FeedRecipe current = recipe();
    long count = feedContext.rowsOf(due);
    if (count > 0) {
      Feed.Mix mix = feedContext.feed().mix();
      var late = new DelayedRows<@Nullable Object[]>(feedContext, due);
      current
          .table()
          .write(mix.update() + mix.delete() > 0, batch -> fill(batch, current, count, late));
      late.deliverLater(
          rows -> new LateRows(current.table().columns(), rows).writeTo(feedContext.table()));
    }
  }

  private void fill(
      DirectTable.Batch batch, FeedRecipe rows, long count, DelayedRows<@Nullable Object[]> late) {
    Column key = rows.key();
    if (key != null) {
      keys.catchUp(
          session.storage().table(rows.table().table().id()),
          key.slot(),
          session.storage().now().commit());
    }
    for (long left = count; left > 0; left--) {
      session.clock().checkpoint();
      int kind = nextKind();
      Row row = kind == INSERT ? null : batch.pick(session.random());
      if (recorded != null) {
        recorded.startChange();
        row = kind == INSERT ? null : recorded.rowFor(row, rows, batch);
        if (row == null && recorded.foundARow()) {
          continue;
        }
      }
      if (row == null) {
        @Nullable Object[] made = batch.make(rows.insert(), rows.newRow(keys));
        if (late.lets(made)) {
          batch.insert(made);
        }
      } else if (kind == UPDATE) {
        batch.update(row, rows.update());
      } else {
        batch.delete(row);
      }
    }
  }

  /**
   * Picks the kind of change that is furthest behind its share, so that the mix is exact and evenly
   * spread.
   */
  private int nextKind() {
    int next = INSERT;
    double total = 0;
    for (int kind = 0; kind < shares.length; kind++) {
      owed[kind] += shares[kind];
      total += shares[kind];
      next = owed[kind] > owed[next] ? kind : next;
    }
    owed[next] -= total;
    return next;
  }
}
