package dev.freshet.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.account.cost.CostModel;
import dev.freshet.account.cost.Rate;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CostSettingsTest {
  private static final String TASK = "CREATE TASK keep SCHEDULE = '1 MINUTE' AS SELECT 1;";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "format: 1 # kept\n",
        "prices:\n  currency: EUR\nname: x\n",
        "prices: {currency: EUR}\n"
      })
  void aRateIsSetAndTakenBackWithoutATrace(String before) {
    Snapshot original = settings(before);

    Snapshot set = original.edited(CostSettings.setRate(original, Rate.CREDIT, " 2.50"));
    Snapshot unset = set.edited(CostSettings.setRate(set, Rate.CREDIT, ""));

    assertThat(Design.of(set, null).settings().costs().get(Rate.CREDIT)).isEqualTo(2.5);
    assertThat(unset.text(Snapshot.SETTINGS)).isEqualTo(before);
  }

  @Test
  void anEnvironmentChangesOnlyTheRatesThatItNames() {
    CostModel model =
        Design.of(
                settings(
                    "prices: {credit: 2, currency: CHF}\n"
                        + "environments: {prod: {prices: {credit: 4}}}"),
                "prod")
            .settings()
            .costs();

    assertThat(model.currency()).isEqualTo("CHF");
    assertThat(model.get(Rate.CREDIT)).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          prices: {credit: "2,5"}         | a point before any decimals
          prices: {credit: -1}            | from 0
          prices: {credits: 1}            | Did you mean credit
          durations: {rows_per_second: 0} | from 1
          durations: {tasks: {keep: NaN}} | Expected a number
          """)
  void aBadRateIsRefusedWhereItStands(String text, String complaint) {
    assertThatThrownBy(() -> Design.of(settings(text), null))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("freshet.yaml:1:", complaint);
  }

  @Test
  void aFactorFollowsItsTask() {
    Design design = Design.of(settings("format: 1\ndurations:\n  tasks:\n    keep: 3\n"), null);
    ObjectId task = design.objects().getFirst().id();

    assertThat(after(design, new Gestures(design).rename(task, "hold"))).endsWith("    hold: 3\n");
    assertThat(after(design, new Gestures(design).delete(List.of(task)))).isEqualTo("format: 1\n");
  }

  @Test
  void aFactorOfNoTaskIsPointedOut() {
    assertThat(Design.of(settings("durations: {tasks: {keep: 2, kept: 3}}"), null).problems())
        .extracting(Diagnostic::message)
        .containsExactly("There is no task kept, so this factor does nothing.");
  }

  private static String after(Design design, GestureResult outcome) {
    return design
        .snapshot()
        .edited(((GestureResult.Allowed) outcome).edits())
        .text(Snapshot.SETTINGS);
  }

  private static Snapshot settings(String text) {
    return Snapshot.of(Map.of(Snapshot.SETTINGS, text, Snapshot.MAIN_FILE, TASK));
  }
}
