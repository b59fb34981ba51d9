package dev.freshet.store;

import dev.freshet.verdict.Verdict;

/**
 * How a run ended.
 *
 * @param credits an estimate
 * @param failedAttempts those that would have failed in Snowflake
 * @param unsupportedAttempts those that Freshet could not simulate
 */
public record RunResult(
    long end,
    Verdict verdict,
    String digest,
    double credits,
    long failedAttempts,
    long unsupportedAttempts) {}
