package dev.freshet.account.stream;

import dev.freshet.catalog.CatalogObject;

/**
 * How a stream stands.
 *
 * @param pending the rows that a read gives; for a stale stream, those that it has lost
 * @param maxLagMillis the longest that any change has waited in it, or is waiting now
 */
public record StreamStatus(CatalogObject stream, long pending, boolean stale, long maxLagMillis) {}
