package dev.freshet.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
  private static final String SQL = "-- it’s the café’s\r\nSELECT 'Müller, 5 €';\r\n";

  private final List<String> notes = new ArrayList<>();

  private TextFile read(byte[] bytes) {
    return TextFile.tellingOfEncodings(notes::add, () -> TextFile.of(bytes, "a.sql"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16", "x-UTF-16LE-BOM"})
  void anotherEncodingIsReadToldOfAndKept(String charset) {
    byte[] bytes = SQL.getBytes(Charset.forName(charset));
    TextFile file = read(bytes);

    assertThat(file.text()).isEqualTo(SQL.replace("\r", ""));
    assertThat(file.encode(file.text())).isEqualTo(bytes);
    assertThat(notes).singleElement().asString().startsWith("a.sql is not UTF-8, and was read as ");
  }

  @Test
  void utf16WithNoMarkIsRefusedByName() {
    assertThatThrownBy(() -> read(SQL.getBytes(StandardCharsets.UTF_16LE)))
        .hasMessageContaining("a.sql")
        .hasMessageContaining("Save it as UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "SELECT 1", "é", "SELECT '€'", "SELECT '日本'", "SELECT '😀'"})
  void utf8IsReadWithoutAWord(String text) {
    TextFile file = read(text.getBytes(StandardCharsets.UTF_8));

    assertThat(file.text()).isEqualTo(text);
    assertThat(file.encode("é")).isEqualTo("é".getBytes(StandardCharsets.UTF_8));
    assertThat(notes).isEmpty();
  }
}
