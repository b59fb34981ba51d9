package dev.freshet.store;

/**
 * How a run ended.
 *
 * @param ok whether every check held, and every step and feed worked
 * @param credits an estimate
 * @param failedAttempts those that would have failed in Snowflake
 * @param unsupportedAttempts those that Freshet could not simulate
 */
public record RunResult(
    long end,
    boolean ok,
    String digest,
    double credits,
    long failedAttempts,
    long unsupportedAttempts) {}
