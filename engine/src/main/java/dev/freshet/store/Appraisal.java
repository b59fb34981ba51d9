package dev.freshet.store;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a run cost, and how late its data was. Every figure is an estimate.
 *
 * @param charges the most expensive first
 * @param lags the slowest first
 */
public record Appraisal(List<Charge> charges, List<Lag> lags, List<Backlog> backlogs) {

  /** What a charge is for. */
  public enum Kind {
    WAREHOUSE("warehouse"),
    IDLE("idle"),
    SERVERLESS("serverless"),
    CLOUD_SERVICES("cloud services"),
    CLOUD_ALLOWANCE("free allowance"),
    PIPE("pipe"),
    STREAMING("streaming"),
    STORAGE("extended retention");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  /** Storage costs money but no credits. */
  public record Amount(double credits, double money) {
    public static final Amount NOTHING = new Amount(0, 0);

    public Amount plus(Amount other) {
      return new Amount(credits + other.credits, money + other.money);
    }
  }

  /**
   * A line of the bill.
   *
   * @param object its full name; for idle time, the warehouse's
   * @param generation of the warehouse, or 0 if there is none
   * @param month the amount for 30 days, at the scenario's pace
   */
  public record Charge(
      Kind kind,
      String object,
      @Nullable String warehouse,
      int generation,
      Amount run,
      Amount month) {
    public String purpose() {
      return kind == Kind.WAREHOUSE ? "on " + warehouse : kind.label();
    }
  }

  /**
   * How long changes took from where they came in to a table, in milliseconds.
   *
   * @param waiting how many of the changes had not got there at the end; they count until then
   */
  public record Lag(
      String source,
      String target,
      long changes,
      long waiting,
      long p50,
      long p95,
      long p99,
      long max) {}

  /** A task graph or a dynamic table that fell behind, from a time on. */
  public record Backlog(String object, long since, boolean caughtUp, String message) {}

  public Amount total() {
    return charges.stream().map(Charge::run).reduce(Amount.NOTHING, Amount::plus);
  }

  public Amount month() {
    return charges.stream().map(Charge::month).reduce(Amount.NOTHING, Amount::plus);
  }

  /** The share of the warehouses' credits for which they did nothing, if the pipeline uses any. */
  public Optional<Double> idleShare() {
    double idle = creditsOf(Kind.IDLE);
    double all = idle + creditsOf(Kind.WAREHOUSE);
    return charges.stream()
            .noneMatch(charge ->
                charge.warehouse() != null
                    && (charge.kind() == Kind.WAREHOUSE || charge.month().credits() > 0))
        ? Optional.empty()
        : Optional.of(idle / all);
  }

  /** The generations of the warehouses that were billed, in order. */
  public List<Integer> generations() {
    return charges.stream()
        .map(Charge::generation)
        .filter(number -> number > 0)
        .distinct()
        .sorted()
        .toList();
  }

  private double creditsOf(Kind kind) {
    return charges.stream()
        .filter(charge -> charge.kind() == kind)
        .mapToDouble(charge -> charge.run().credits())
        .sum();
  }
}
