package dev.freshet.scenario.run;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Runs many simulations in parallel. */
public final class Parallel {
  private Parallel() {}

  /**
   * The results keep the order of the items, so the number of threads changes nothing. If one
   * fails, the rest are cancelled.
   */
  public static <T, R> List<R> map(
      List<T> items, int threads, Function<T, R> work, Runnable cancel) {
    try (ExecutorService pool =
        Executors.newFixedThreadPool(
            threads, Thread.ofPlatform().daemon().name("runs").factory())) {
      SortedMap<Integer, CompletableFuture<R>> results = new TreeMap<>();
      // Adjacent items often share reference runs, so each thread starts in a different part of the
      // list.
      int stretch = Math.ceilDiv(items.size(), threads);
      for (int first = 0; first < stretch; first++) {
        for (int i = first; i < items.size(); i += stretch) {
          T item = items.get(i);
          results.put(i, CompletableFuture.supplyAsync(() -> work.apply(item), pool));
        }
      }
      try {
        return results.values().stream().map(CompletableFuture::join).toList();
      } catch (CompletionException failure) {
        cancel.run();
        switch (failure.getCause()) {
          case RuntimeException cause -> throw cause;
          case Error cause -> throw cause;
          case null, default -> throw failure;
        }
      }
    }
  }
}
