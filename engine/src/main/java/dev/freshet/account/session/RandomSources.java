package dev.freshet.account.session;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Gives each feed and each task a random source of its own, so that none disturbs another. */
public final class RandomSources {
  private final long base;
  private final Map<String, RandomGenerator> byName = new HashMap<>();
  private final Set<Long> seeds = new HashSet<>();

  public RandomSources(long seed) {
    this.base = new SplittableRandom(seed).nextLong();
  }

  /**
   * Sources for a run that goes on from a stored moment, which must not repeat the run's values.
   */
  public static RandomSources resumedAt(long time, long seed) {
    return new RandomSources(new SplittableRandom(seed).split().nextLong() ^ time);
  }

  RandomGenerator named(String name) {
    return byName.computeIfAbsent(name, _ -> new SplittableRandom(unusedSeed(name)));
  }

  /** Two names can have one hash code, as LOAD_AO and LOAD_B0 do. */
  private long unusedSeed(String name) {
    long seed = base + name.hashCode();
    while (!seeds.add(seed)) {
      seed = new SplittableRandom(seed).nextLong();
    }
    return seed;
  }
}
