package dev.freshet.scenario.appraise;

import static java.util.stream.Collectors.joining;

import dev.freshet.account.cost.CostModel;
import dev.freshet.account.cost.Metering;
import dev.freshet.account.cost.Rate;
import dev.freshet.design.CostSettings;
import dev.freshet.scenario.model.Durations;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Formats estimates, with no more digits than their accuracy warrants. */
public final class Figures {
  private static final MathContext DIGITS = new MathContext(3);
  private static final long MINUTE = 60_000;
  private static final double LEAST_CREDITS = 0.000001;

  private Figures() {}

  public static String credits(double credits) {
    if (credits != 0 && Math.abs(credits) < LEAST_CREDITS) {
      return "<0.000001";
    }
    return Math.abs(credits) >= 100
        ? String.format(Locale.ROOT, "%,.0f", credits)
        : BigDecimal.valueOf(credits).round(DIGITS).stripTrailingZeros().toPlainString();
  }

  /** Without its currency. */
  public static String money(double money) {
    if (Math.abs(money) < 0.005) {
      return money > 0 ? "<0.01" : "0.00";
    }
    return String.format(Locale.ROOT, Math.abs(money) >= 100 ? "%,.0f" : "%,.2f", money);
  }

  public static String percent(double share) {
    return String.format(Locale.ROOT, share > 0.99 && share < 1 ? "%.1f%%" : "%.0f%%", 100 * share);
  }

  public static String time(long millis) {
    if (millis < 10_000) {
      return BigDecimal.valueOf(Math.round(millis / 100.0), 1).stripTrailingZeros().toPlainString()
          + "s";
    }
    long step = millis < Metering.HOUR ? 1000 : millis < Metering.DAY ? MINUTE : Metering.HOUR;
    return Durations.format(Math.round(millis / (double) step) * step);
  }

  /** The assumptions behind the figures, in a sentence. */
  public static String basis(CostModel model, List<Integer> generations) {
    return "Estimates, at "
        + CostSettings.plain(model.get(Rate.CREDIT))
        + " "
        + model.currency()
        + " a credit"
        + (generations.isEmpty()
            ? ""
            : generations.stream()
                .map(String::valueOf)
                .collect(joining(" and ", ", for warehouses of generation ", "")))
        + ".";
  }
}
