package dev.freshet.account.javascript;

import dev.freshet.clock.Clock;
import java.time.ZoneId;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;

/**
 * What a script has of the session that it runs in.
 *
 * @param log takes a level and a message
 */
public record ScriptHost(
    Clock clock, ZoneId zone, RandomGenerator random, BiConsumer<String, String> log) {}
