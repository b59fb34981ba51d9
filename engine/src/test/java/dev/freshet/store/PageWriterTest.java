package dev.freshet.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PageWriterTest {
  private static String pageOf(PageWriter writer) {
    return new String((byte[]) writer.drain(Table.ATTEMPTS)[5], StandardCharsets.US_ASCII);
  }

  private static void assertWrittenPlainly(long number) throws SQLException {
    var writer = new PageWriter();
    writer.add(0, new Object[] {number, number});
    String page = pageOf(writer);
    assertThat(page).isEqualTo("[[" + number + "," + number + "]]");

    byte[] bytes = page.getBytes(StandardCharsets.US_ASCII);
    var reader = new PageReader(bytes, PageReader.checksum(bytes));
    assertThat(reader.rows(row -> List.of(row.number(), row.number())))
        .containsExactly(List.of(number, number));
  }

  @Test
  void numbersOfEachLengthAreWrittenPlainlyAndReadBack() throws SQLException {
    for (long power : LongStream.iterate(1, last -> 10 * last).limit(19).toArray()) {
      for (long number : List.of(power - 1, power, power + 1, -power)) {
        assertWrittenPlainly(number);
      }
    }
  }

  @Property(seed = "1", tries = 500)
  void anyNumberIsWrittenPlainlyAndReadBack(@ForAll long number) throws SQLException {
    assertWrittenPlainly(number);
  }

  @Test
  void aPageOwesNothingToTheOneBefore() {
    var writer = new PageWriter();
    writer.add(0, new Object[] {900L, "é\""});
    assertThat(pageOf(writer)).isEqualTo("[[900,\"\\u00e9\\u0022\"]]");

    writer.add(1, new Object[] {7L, null});
    writer.add(2, new Object[] {5L, true});
    assertThat(writer.drain(Table.ATTEMPTS)).startsWith(Table.ATTEMPTS, 1L, 5L, 7L);
  }
}
