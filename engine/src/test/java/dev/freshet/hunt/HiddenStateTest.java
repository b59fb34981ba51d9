package dev.freshet.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A fault can leave every table as it should be for now, and still do harm in a later run. */
@Tag("slow")
class HiddenStateTest {
  static List<HuntCase> cases() {
    return HuntCase.allIn("hidden-state.sql");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aTrialFindsTheHarmThatAFullReplayDoes(HuntCase each) {
    List<String> full = harmfulFaults(huntOf(each).withFullReplays());
    List<String> quick = harmfulFaults(huntOf(each).briefly());

    assertThat(quick).isNotEmpty().isEqualTo(full);
  }

  private static Hunt huntOf(HuntCase each) {
    return new Hunt(Hunts.design(each.sql()), Hunts.scenario(each.yaml()), Hunts.BUDGET, false);
  }

  private static List<String> harmfulFaults(Hunt hunt) {
    hunt.run();
    return hunt.verdicts().entrySet().stream()
        .filter(each -> each.getValue().isHarmful())
        .map(each -> each.getKey().fault().toString())
        .sorted()
        .toList();
  }
}
