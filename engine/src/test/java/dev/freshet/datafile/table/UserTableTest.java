package dev.freshet.datafile.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.TextFile;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UserTableTest {
  private static UserTable table(String text) {
    return UserTable.of(
        "t.csv", TextFile.of(text.getBytes(StandardCharsets.UTF_8), "t.csv").text(), "seen_at");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "seen_at,amount\n2026-01-25 14:30:00,1234.5\n",
        "\uFEFFseen_at,amount\r\n2026-01-25T14:30,1234.5\r\n",
        "Sales of \"North, seen_at noon\n\nSeen At;Amount;\n;;\n25.01.2026 14:30;1.234,5;\n\n",
        "seen_at\tamount\n1/25/26 2:30 PM\t1,234.5\nseen_at\tamount\n",
        "\"SEEN_AT\", \"amount\"\n\"Jan 25, 2026 14:30\", \"$1,234.5\"\n",
        "amount|seen_at\n1 234,5|25-JAN-2026 14:30:00.000",
        "seen_at,amount\n46047.6041666667,1.2345E3",
        "{\"seen_at\": \"2026/01/25 14:30\", \"amount\": 1234.5}\r\n\r\n",
        "[\n{\"seenAt\": \"20260125T143000\", \"amount\": \"1234.5\"}\n]"
      })
  void aFileReadsTheSameHoweverItWasSaved(String text) {
    UserTable table = table(text);

    assertThat(table.times(table.require("seen_at"), null))
        .containsExactly(LocalDateTime.parse("2026-01-25T14:30"));
    assertThat(table.numbers(table.require("amount"), null))
        .containsExactly(new BigDecimal("1234.5"));
  }

  @Test
  void aZoneOrACountFrom1970GivesAnInstant() {
    assertThat(
            table("seen_at\n2026-01-05 01:00:00.250 -0800\n1767603600250\n1767603600.25\nNULL")
                .times(0, null))
        .map(time -> time == null ? null : Instant.from(time).toString())
        .containsExactly(
            "2026-01-05T09:00:00.250Z",
            "2026-01-05T09:00:00.250Z",
            "2026-01-05T09:00:00.250Z",
            null);
  }

  @Test
  void oneClearValueSettlesTheOthers() {
    UserTable table = table("seen_at;n\n01/02/2026;1,250\n13/02/2026;0,5");

    assertThat(table.times(0, null).getFirst()).isEqualTo(LocalDateTime.parse("2026-02-01T00:00"));
    assertThat(table.numbers(1, null).getFirst()).isEqualByComparingTo("1.25");
  }

  @Test
  void whatIsAmbiguousIsRefusedUnlessTheCallerKnows() {
    UserTable table = table("Title\n\nseen_at;n\n\n01/02/2026;1,250");

    assertThatThrownBy(() -> table.times(0, null))
        .hasMessageContainingAll("t.csv:5", "01/02/2026", "day or the month first");
    assertThatThrownBy(() -> table.numbers(1, null))
        .hasMessageContainingAll("t.csv:5", "thousands separator");
    assertThat(table.times(0, DateOrder.MONTH_FIRST))
        .containsExactly(LocalDateTime.parse("2026-01-02T00:00"));
    assertThat(table.numbers(1, DecimalMark.POINT)).containsExactly(new BigDecimal(1250));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          when,n/2026-01-05,1 | No row has a column seen_at
          seen_at,n/2026-01-05,1,5 | t.csv:2: This row has 3 values
          seen_at,n/2026-01-05,1/2026-01-06,"2 | t.csv:3: A quote
          seen_at,n/2026-01-05,1/Total,1 | t.csv:3: 'Total' in seen_at is not a date
          seen_at/13-01-2026/01-13-2026 | t.csv:3: '01-13-2026' in seen_at has its day and month
          seen_at,Seen At/2026-01-05,1 | More than one column
          {"seen_at": 1}/{"seen_at" | t.csv:2: Error parsing JSON
          """)
  void aFaultIsNamedWithItsLine(String lines, String message) {
    assertThatThrownBy(() -> table(lines.replace('/', '\n')).times(0, null))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
