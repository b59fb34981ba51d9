package dev.freshet.account.warehouse;

import dev.freshet.catalog.setting.WarehouseSize;

/** Compute that a run holds until it closes this. */
public record Compute(WarehouseSize size, Runnable release) implements AutoCloseable {
  @Override
  public void close() {
    release.run();
  }
}
