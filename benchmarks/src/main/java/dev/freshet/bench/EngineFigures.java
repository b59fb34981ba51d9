package dev.freshet.bench;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The figures of simulations, in CPU time but for the hunt's. */
final class EngineFigures {
  private final Scoreboard board;

  EngineFigures(Scoreboard board) {
    this.board = board;
  }

  void month() {
    board.heading("A month: 43,200 ticks of ten changes, on 10,000 rows");
    Timing month = time(Job.MONTH);
    Timing sqlite = alike(month, Job.MONTH_ON_SQLITE);
    double duckDb =
        alike(time(Job.TEN_HOURS), Job.TEN_HOURS_ON_DUCKDB).cpu()
            * Job.MONTH_TICKS
            / Job.TEN_HOURS_TICKS;
    seconds(month, sqlite);
    board.figure("DuckDB, extrapolated from 600 ticks", duckDb, "s");
    board.atLeast("speed against SQLite", sqlite.cpu() / month.cpu(), 2);
    board.atLeast("speed against DuckDB", duckDb / month.cpu(), 150);
    board.atMost(
        "time of ten times as long, in 512 MB",
        time(Job.MONTH_TEN_TIMES_LONGER).cpu() / month.cpu(),
        11);
    board.atMost(
        "time with ten times the rows",
        time(Job.MONTH_TEN_TIMES_THE_ROWS).cpu() / month.cpu(),
        1.5);
    board.atMost("time with every tick skipped", time(Job.IDLE_MONTH).cpu() / month.cpu(), 0.2);
  }

  void firehose() {
    board.heading("The firehose: 1.08 million JSON rows, in 768 MB");
    Timing firehose = time(Job.FIREHOSE);
    Timing sqlite = alike(firehose, Job.FIREHOSE_ON_SQLITE);
    Timing duckDb = alike(firehose, Job.FIREHOSE_ON_DUCKDB);
    seconds(firehose, sqlite);
    board.figure("DuckDB", duckDb.cpu(), "s");
    board.atLeast("speed against SQLite", sqlite.cpu() / firehose.cpu(), 1.5);
    board.atMost("time against DuckDB", firehose.cpu() / duckDb.cpu(), 1.25);
    board.atMost(
        "time of ten times as long, in 2 GB",
        time(Job.FIREHOSE_TEN_TIMES_LONGER).cpu() / firehose.cpu(),
        12);
  }

  void replays() {
    board.heading("Replays of 60 ticks of a four-task graph");
    Timing replays = time(Job.REPLAYS);
    Timing sqlite = alike(replays, Job.REPLAYS_ON_SQLITE);
    board.figure("Freshet", Job.REPLAY_COUNT / replays.cpu(), "a second");
    board.figure("SQLite", Job.REPLAY_COUNT / sqlite.cpu(), "a second");
    Timing oneCore = time(Job.HUNT_ON_ONE_CORE);
    double trials = Job.HUNT_BUDGET / oneCore.cpu();
    board.figure("Freshet's trials", trials, "a second");
    board.atLeast("trials against SQLite's replays", trials * sqlite.cpu() / Job.REPLAY_COUNT, 8);
    board.atLeast(
        "speed of a hunt on two cores against one, by the clock",
        oneCore.wall() / alike(oneCore, Job.HUNT_ON_TWO_CORES).wall(),
        1.6);
    board.figure(
        "the same of a plain loop, which is all that this machine allows",
        2 * loopSeconds(1) / loopSeconds(2),
        "x");
  }

  void largeHunts() {
    board.heading("Hunts of many graphs, at four trials a task, in 512 MB");
    Timing small = time(Job.HUNT_OF_100_TASKS);
    Timing large = time(Job.HUNT_OF_1000_TASKS);
    board.figure("100 tasks", small.cpu(), "s");
    board.figure("1,000 tasks", large.cpu(), "s");
    board.atMost("time of 1,000 tasks against 100", large.cpu() / small.cpu(), 12);
  }

  /** The best of five times that some threads take to hash a gigabyte each. */
  private static double loopSeconds(int threads) {
    byte[] block = new byte[1 << 12];
    long best = Long.MAX_VALUE;
    for (int run = 0; run < 5; run++) {
      long start = System.nanoTime();
      int sum =
          IntStream.range(0, threads)
              .parallel()
              .map(_ -> IntStream.range(0, 1 << 18).map(_ -> Arrays.hashCode(block)).sum())
              .sum();
      best = Math.min(best, System.nanoTime() - start);
      block[0] = (byte) sum;
    }
    return best / 1e9;
  }

  private void seconds(Timing freshet, Timing sqlite) {
    board.figure("Freshet", freshet.cpu(), "s");
    board.figure("Freshet, first run in a new JVM", freshet.firstCpu(), "s");
    board.figure("SQLite", sqlite.cpu(), "s");
    board.figure("SQLite, first run in a new JVM", sqlite.firstCpu(), "s");
  }

  /** Times a job that must end with the same rows as another. */
  private static Timing alike(Timing other, Job job) {
    Timing timing = time(job);
    if (timing.checksum() != other.checksum()) {
      throw new IllegalStateException(job + " ends with other rows, so the times do not compare.");
    }
    return timing;
  }

  private static Timing time(Job job) {
    return Timing.parse(Jvm.run(List.of("-Xmx" + job.heap), Worker.class, job.name()).getLast());
  }
}
