package dev.freshet.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.scenario.run.Simulation;
import dev.freshet.verdict.Outcome;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class HuntCasesTest {
  static List<HuntCase> sound() {
    return HuntCase.allIn("sound.sql");
  }

  static List<HuntCase> unsafe() {
    return HuntCase.allIn("unsafe.sql");
  }

  @ParameterizedTest
  @MethodSource("sound")
  void aSoundPipelinePasses(HuntCase pipeline) {
    assertThat(pipeline.hunt().run().verdict().reasons()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("unsafe")
  void anUnsafePipelineIsFoundWithItsCause(HuntCase pipeline) {
    List<HuntFinding> findings = pipeline.hunt().run().findings();

    assertThat(findings).isNotEmpty();
    HuntFinding first = findings.getFirst();
    assertThat(first.message()).isEqualTo(pipeline.finding().orElseThrow());
    assertThat(Optional.ofNullable(first.cure()).map(Cure::advice)).isEqualTo(pipeline.cure());
    assertThat(new Simulation(pipeline.design(), first.scenario()).run().verdict().outcome())
        .isEqualTo(Outcome.FAILED);
  }
}
