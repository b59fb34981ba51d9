package dev.freshet.design.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import org.junit.jupiter.api.Test;

class InheritedSettingsTest {
  private final InheritedSettings parameters =
      new InheritedSettings(
          Design.ofSql(
              """
              CREATE SCHEMA brief MAX_DATA_EXTENSION_TIME_IN_DAYS = 0 COMMENT = 'not inherited';
              CREATE TABLE brief.t (id INT) DATA_RETENTION_TIME_IN_DAYS = 3;
              CREATE STREAM brief.s ON TABLE brief.t;
              CREATE TABLE t (id INT);
              CREATE STREAM s ON TABLE t;
              """));

  @Test
  void aSchemaOverridesSnowflakesDefaults() {
    assertThat(parameters.inherited(id("BRIEF", "T"), Setting.MAX_DATA_EXTENSION_TIME_IN_DAYS))
        .contains("0");
    assertThat(parameters.inherited(id("BRIEF", "T"), Setting.DATA_RETENTION_TIME_IN_DAYS))
        .contains("1");
    assertThat(parameters.inherited(id("BRIEF", "T"), Setting.COMMENT)).isEmpty();
  }

  @Test
  void aStreamLastsForTheLongerOfRetentionAndExtension() {
    assertThat(parameters.daysUntilStale(id("PUBLIC", "S"))).hasValue(14);
    assertThat(parameters.daysUntilStale(id("BRIEF", "S"))).hasValue(3);
  }

  private static ObjectId id(String schema, String name) {
    return ObjectId.of(ObjectKind.TABLE, List.of("DEMO", schema, name));
  }
}
