package dev.freshet.account.javascript;

import dev.freshet.clock.Clock;
import java.time.ZoneId;
import java.util.random.RandomGenerator;

/** What a script may know of the session that it runs in. */
public record Surroundings(Clock clock, ZoneId zone, RandomGenerator random) {}
