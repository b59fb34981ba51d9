package dev.freshet.store;

import dev.freshet.verdict.Verdict;
import java.util.SortedMap;

/**
 * How a run ended.
 *
 * @param credits an estimate
 * @param failedAttempts those that would have failed in Snowflake
 * @param unsupportedAttempts those that Freshet could not simulate
 * @param dataFiles a fingerprint of what each path that was read from {@code data/} held
 */
public record RunResult(
    long end,
    Verdict verdict,
    String digest,
    double credits,
    long failedAttempts,
    long unsupportedAttempts,
    SortedMap<String, String> dataFiles) {}
