package dev.freshet.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PageWriterTest {
  private static String pageOf(PageWriter writer) {
    return new String((byte[]) writer.drain(Table.ATTEMPTS)[5], StandardCharsets.US_ASCII);
  }

  private static void assertWrittenPlainly(long number) {
    var writer = new PageWriter();
    writer.add(0, new Object[] {number, number});
    assertThat(pageOf(writer)).isEqualTo("[[" + number + "," + number + "]]");
  }

  @Test
  void numbersOfEachLengthAreWrittenPlainly() {
    LongStream.iterate(1, power -> 10 * power)
        .limit(19)
        .flatMap(power -> LongStream.of(power - 1, power, power + 1, -power))
        .forEach(PageWriterTest::assertWrittenPlainly);
  }

  @Property(seed = "1", tries = 500)
  void anyNumberIsWrittenPlainly(@ForAll long number) {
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
