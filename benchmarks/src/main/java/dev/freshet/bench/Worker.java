package dev.freshet.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/** Times one job in this JVM, and prints its timing. */
public final class Worker {
  private static final double NANOS = 1e9;

  private Worker() {}

  public static void main(String[] arguments) throws Exception {
    Job job = Job.valueOf(arguments[0]);
    if (job.warmUp().isPresent()) {
      time(job.warmUp().get());
    }
    System.out.println(time(job).toLine());
  }

  /** Does a job once, for a caller that times the whole process. */
  public static final class Once {
    private Once() {}

    public static void main(String[] arguments) throws Exception {
      try (var scratch = new Scratch()) {
        Job.valueOf(arguments[0]).work().run(scratch.folder);
      }
    }
  }

  private static Timing time(Job job) throws Exception {
    var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    List<Timing> runs = new ArrayList<>();
    for (int run = 0; run < job.runs; run++) {
      try (var scratch = new Scratch()) {
        System.gc();
        long cpu = system.getProcessCpuTime();
        long wall = System.nanoTime();
        Work.Rows rows = job.work().run(scratch.folder);
        double cpuSeconds = (system.getProcessCpuTime() - cpu) / NANOS;
        double wallSeconds = (System.nanoTime() - wall) / NANOS;
        runs.add(
            new Timing(
                cpuSeconds,
                wallSeconds,
                cpuSeconds,
                run == job.runs - 1 ? checksum(rows.read()) : 0));
      }
    }
    return new Timing(
        runs.stream().mapToDouble(Timing::cpu).min().orElseThrow(),
        runs.stream().mapToDouble(Timing::wall).min().orElseThrow(),
        runs.getFirst().cpu(),
        runs.getLast().checksum());
  }

  static long checksum(List<String> rows) {
    long sum = rows.size();
    for (String row : rows) {
      var crc = new CRC32();
      crc.update(row.getBytes(StandardCharsets.UTF_8));
      sum += crc.getValue();
    }
    return sum;
  }
}
