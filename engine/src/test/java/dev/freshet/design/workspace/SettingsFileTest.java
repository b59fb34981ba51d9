package dev.freshet.design.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SettingsFileTest {
  @Test
  void editsKeepCommentsAndAnEnvironmentOutlastsItsLastKey() {
    String text = "format: 1 # ours\nenvironments:\n  prod:\n    database: shop\n";

    text = new SettingsFile(text, "prod").withValue("database", " ");
    assertThat(new SettingsFile(text, "prod").settings().database()).isEqualTo("DEMO");
    text = new SettingsFile(text, "prod").withVariable("note", "a: b # c");
    text = new SettingsFile(text, null).withVariable("note", "");

    assertThat(new SettingsFile(text, "prod").settings().variables())
        .containsEntry("note", "a: b # c");
    text = new SettingsFile(text, "prod").withoutEnvironment();
    assertThat(new SettingsFile(text, null).withoutVariable("note"))
        .isEqualTo("format: 1 # ours\n");
  }
}
