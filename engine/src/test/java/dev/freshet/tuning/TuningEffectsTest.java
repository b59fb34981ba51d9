package dev.freshet.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.WarehouseSize;
import dev.freshet.design.Design;
import dev.freshet.design.gesture.Gestures;
import dev.freshet.design.gesture.Tuning;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.sql.tree.ObjectKind;
import org.junit.jupiter.api.Test;

class TuningEffectsTest {
  private static final Design DESIGN =
      Design.ofSql(
          """
          CREATE WAREHOUSE wh WAREHOUSE_SIZE = XSMALL;
          CREATE TABLE src (id INT);
          CREATE STREAM news ON TABLE src;
          CREATE TASK load WAREHOUSE = wh SCHEDULE = '1 MINUTE' AS INSERT INTO src SELECT id FROM news;
          CREATE TASK tidy AFTER load AS SELECT 1;
          CREATE TASK report WAREHOUSE = wh SCHEDULE = '5 MINUTE' AS SELECT 1;
          """);

  @Test
  void aChoiceNamesEveryEditAndThoseWhoShareItsWarehouse() {
    ObjectId load = DESIGN.objects(ObjectKind.TASK).getFirst().id();
    var tuned =
        (GestureResult.Allowed)
            new Gestures(DESIGN)
                .tune(load, new Tuning(new Tuning.Triggered(), WarehouseSize.SMALL));

    assertThat(TuningEffects.between(DESIGN, tuned.result(), load))
        .containsExactly(
            "Changes WAREHOUSE_SIZE of WH from XSMALL to SMALL.",
            "Removes SCHEDULE '1 MINUTE' from LOAD.",
            "Sets WHEN of LOAD to SYSTEM$STREAM_HAS_DATA('news').",
            "Sets WAREHOUSE of TIDY to load_wh.",
            "The new size of WH also holds for REPORT.",
            "Adds the warehouse LOAD_WH, with WAREHOUSE_SIZE SMALL and AUTO_SUSPEND 60.");
  }
}
