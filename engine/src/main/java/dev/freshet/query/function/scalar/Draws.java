package dev.freshet.query.function.scalar;

import java.util.random.RandomGenerator;

/**
 * The values that {@code new SplittableRandom(seed)} gives. UNIFORM needs a generator for each
 * call, and unlike that class this one costs nothing to make.
 */
final class Draws implements RandomGenerator {
  private long state;

  Draws(long seed) {
    state = seed;
  }

  @Override
  public long nextLong() {
    state += 0x9e3779b97f4a7c15L;
    long mixed = (state ^ (state >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }
}
