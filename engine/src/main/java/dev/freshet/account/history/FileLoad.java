package dev.freshet.account.history;

import dev.freshet.query.run.FileReport;
import org.jspecify.annotations.Nullable;

/**
 * One file that a COPY or a pipe loaded, or failed to: a row of COPY_HISTORY.
 *
 * @param table its full name
 * @param pipe the full name of the pipe, if one did it
 * @param queuedAt when the pipe heard of the file; for a COPY, the time of the load
 */
public record FileLoad(
    long tableId,
    String table,
    @Nullable String pipe,
    long queuedAt,
    long loadedAt,
    FileReport file) {}
