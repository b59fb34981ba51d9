package dev.freshet.cli.output;

import dev.freshet.account.cost.CostModel;
import dev.freshet.account.cost.Rate;
import dev.freshet.scenario.appraise.Figures;
import dev.freshet.store.Appraisal;
import dev.freshet.verdict.Coverage;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Prints what a run cost and how late its data was. */
public final class CostSummary {
  private static final int DECIMALS = 6;
  private static final int LINES_SHOWN = 10;

  private final Appraisal appraisal;
  private final CostModel model;

  private final Coverage coverage;

  CostSummary(Appraisal appraisal, CostModel model, Coverage coverage) {
    this.coverage = coverage;
    this.appraisal = appraisal;
    this.model = model;
  }

  public static BigDecimal rounded(double amount) {
    return BigDecimal.valueOf(amount).setScale(DECIMALS, RoundingMode.HALF_UP).stripTrailingZeros();
  }

  public static BigDecimal seconds(long millis) {
    return BigDecimal.valueOf(millis, 3).stripTrailingZeros();
  }

  JsonObject addTo(JsonObject json) {
    JsonObject cost =
        new JsonObject()
            .put("estimated", true)
            .put("caveat", coverage.caveat().orElse(null))
            .put("currency", model.currency())
            .put("credit_price", rounded(model.get(Rate.CREDIT)))
            .put("generations", appraisal.generations());
    return json.put(
            "cost",
            amounts(cost, appraisal.total(), appraisal.month())
                .put("idle_share", appraisal.idleShare().map(CostSummary::rounded).orElse(null))
                .put("charges", appraisal.charges().stream().map(CostSummary::json).toList()))
        .put("lag", appraisal.lags().stream().map(CostSummary::json).toList())
        .put("backlogs", appraisal.backlogs().stream().map(CostSummary::json).toList());
  }

  public static JsonObject amounts(JsonObject json, Appraisal.Amount run, Appraisal.Amount month) {
    return json.put("credits", rounded(run.credits()))
        .put("money", rounded(run.money()))
        .put("month_credits", rounded(month.credits()))
        .put("month_money", rounded(month.money()));
  }

  private static JsonObject json(Appraisal.Charge charge) {
    return amounts(
        new JsonObject()
            .put("kind", charge.kind().name().toLowerCase(Locale.ROOT))
            .put("object", charge.object())
            .put("warehouse", charge.warehouse()),
        charge.run(),
        charge.month());
  }

  public static JsonObject json(Appraisal.Lag lag) {
    return new JsonObject()
        .put("source", lag.source())
        .put("target", lag.target())
        .put("changes", lag.changes())
        .put("waiting", lag.waiting())
        .put("p50_seconds", seconds(lag.p50()))
        .put("p95_seconds", seconds(lag.p95()))
        .put("p99_seconds", seconds(lag.p99()))
        .put("max_seconds", seconds(lag.max()));
  }

  private static JsonObject json(Appraisal.Backlog backlog) {
    return new JsonObject()
        .put("object", backlog.object())
        .put("since", Instant.ofEpochMilli(backlog.since()))
        .put("caught_up", backlog.caughtUp())
        .put("message", backlog.message());
  }

  void printTables(PrintWriter out) {
    var lags =
        new TextTable("Lag from", "To", "Median", "95%", "99%", "Longest", "")
            .alignRight(2, 3, 4, 5);
    print(
        lags,
        appraisal.lags(),
        lag ->
            List.of(
                lag.source(),
                lag.target(),
                Figures.time(lag.p50()),
                Figures.time(lag.p95()),
                Figures.time(lag.p99()),
                Figures.time(lag.max()),
                lag.waiting() == 0 ? "" : lag.waiting() + " still on the way"),
        out);
    appraisal.backlogs().forEach(backlog -> out.println(backlog.message()));
    var charges =
        new TextTable("Cost of", "For", "Credits", model.currency(), model.currency() + " a month")
            .alignRight(2, 3, 4);
    print(
        charges,
        appraisal.charges(),
        charge ->
            List.of(
                charge.object(),
                charge.purpose(),
                Figures.credits(charge.run().credits()),
                Figures.money(charge.run().money()),
                Figures.money(charge.month().money())),
        out);
  }

  private static <T> void print(
      TextTable table, List<T> items, Function<T, List<String>> cells, PrintWriter out) {
    if (!items.isEmpty()) {
      items.stream().limit(LINES_SHOWN).map(cells).forEach(table::addRow);
      out.println();
      table.print(out, "");
    }
    if (items.size() > LINES_SHOWN) {
      out.println("and " + (items.size() - LINES_SHOWN) + " more, which --format json lists");
    }
  }

  void printTotals(PrintWriter out) {
    out.println(
        "Credits  "
            + inWords(appraisal.total())
            + appraisal
                .idleShare()
                .map(share -> ", warehouses idle " + Figures.percent(share))
                .orElse(""));
    out.println("A month  " + inWords(appraisal.month()) + " at this pace");
    out.println("         " + Figures.basis(model, appraisal.generations()));
    coverage.caveat().ifPresent(caveat -> out.println("         " + caveat));
  }

  private String inWords(Appraisal.Amount amount) {
    return Figures.credits(amount.credits())
        + " ("
        + Figures.money(amount.money())
        + " "
        + model.currency()
        + ")";
  }
}
