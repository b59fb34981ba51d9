package dev.freshet.verdict;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A judgement. It passes only if there is no reason against that.
 *
 * @param reasons each once, those that fail it first
 */
public record Verdict(List<Reason> reasons, Coverage coverage) {
  public Verdict {
    reasons =
        reasons.stream()
            .distinct()
            .sorted(Comparator.comparing(Reason::outcome).reversed())
            .toList();
  }

  /** One that rests on no run. */
  public static Verdict of(Reason... reasons) {
    return new Verdict(List.of(reasons), Coverage.NONE);
  }

  public Outcome outcome() {
    return reasons.isEmpty() ? Outcome.PASSED : reasons.getFirst().outcome();
  }

  public boolean ok() {
    return reasons.isEmpty();
  }

  public List<Reason> reasons(Outcome outcome) {
    return reasons.stream().filter(reason -> reason.outcome() == outcome).toList();
  }

  public Verdict with(List<Reason> more) {
    return new Verdict(Stream.concat(reasons.stream(), more.stream()).toList(), coverage);
  }
}
