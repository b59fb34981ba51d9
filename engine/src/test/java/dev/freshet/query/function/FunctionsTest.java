package dev.freshet.query.function;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.function.declare.Signature;
import dev.freshet.query.function.text.LikePattern;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class FunctionsTest {
  private static final Path TABLES = Path.of("src/test/resources/functions");

  /** A line {@code expression ==> answer}. An error is given by the start of its message. */
  private record Example(String sql, String answer) {}

  private final Calculator calculator = new Calculator();

  @AfterEach
  void closeTheAccount() {
    calculator.close();
  }

  @TestFactory
  Stream<DynamicTest> expressionsGiveTheAnswersInTheTables() throws IOException {
    return examples().stream()
        .map(example ->
            dynamicTest(
                example.sql,
                () -> {
                  String answer = calculator.answer(example.sql);
                  if (example.answer.startsWith("!")) {
                    assertThat(answer).as(example.sql).startsWith(example.answer);
                  } else {
                    assertThat(answer).as(example.sql).isEqualTo(example.answer);
                  }
                }));
  }

  @Test
  void everyFunctionHasAnExample() throws IOException {
    Set<String> called =
        examples().stream()
            .flatMap(example -> Calculator.callsIn(example.sql).stream())
            .map(call -> call.function().last())
            .collect(toSet());
    assertThat(
            Functions.all().stream().map(FunctionInfo::name).filter(name -> !called.contains(name)))
        .isEmpty();
  }

  @Test
  void noArgumentsMakeAFunctionFailWithAnythingButAnSqlError() {
    List<String> values =
        List.of(
            "NULL",
            "0",
            "1",
            "-3",
            "2.5",
            "-999999999999999999",
            "99999999999999999999999999999999999999",
            "1e300",
            "'nan'::FLOAT",
            "''",
            "'day'",
            "'(é😀'",
            "'UTC'",
            "TRUE",
            "X'FF'",
            "'2024-02-29'::DATE",
            "'23:59:59'::TIME",
            "CURRENT_TIMESTAMP",
            "'2024-02-29 01:00 +05:30'::TIMESTAMP_TZ",
            "[1, NULL, 'a']",
            "{'a': 1}",
            "PARSE_JSON('null')",
            "TO_VARIANT('x')");
    Random random = new Random(7);
    Map<String, String> crashes = new TreeMap<>();
    for (FunctionInfo info : Functions.all()) {
      Signature signature = Signature.of(info.signature());
      for (int attempt = 0; attempt < 30 && Functions.scalar(info.name()) != null; attempt++) {
        int count =
            random.nextInt(
                signature.least(), Math.min(signature.most(), signature.least() + 4) + 1);
        String call =
            random
                .ints(count, 0, values.size())
                .mapToObj(values::get)
                .collect(joining(", ", info.name() + "(", ")"));
        try {
          calculator.column("SELECT " + call);
        } catch (RuntimeException | AssertionError e) {
          if (!(e instanceof SqlException)) {
            crashes.put(info.name(), call + ": " + e);
          }
        }
      }
    }
    assertThat(crashes).isEmpty();
  }

  @Test
  void otherBuiltInsAreKnownThoughNotSimulated() {
    assertThat(List.of("ST_DISTANCE", "H3_GRID_DISK"))
        .allMatch(name -> Functions.isKnownToSnowflake(name) && Functions.scalar(name) == null);
    assertThat(Functions.isKnownToSnowflake("UPPERCASE")).isFalse();
  }

  @Test
  void aCounterGoesOnWithinAStatementAndWrapsAround() {
    assertThat(calculator.column("SELECT SEQ1() FROM TABLE(GENERATOR(ROWCOUNT => 130))"))
        .startsWith("0", "1", "2")
        .endsWith("127", "0", "1");
    assertThat(calculator.answer("SEQ1()")).isEqualTo("0");
  }

  @Test
  void uniformReachesBothBoundsAndNothingBeyond() {
    assertThat(
            calculator.column(
                "SELECT UNIFORM(-1, 2, RANDOM()) FROM TABLE(GENERATOR(ROWCOUNT => 200))"))
        .containsOnly("-1", "0", "1", "2");
  }

  @Test
  void likeAgreesWithARegularExpression() {
    Random random = new Random(3);
    for (int i = 0; i < 5000; i++) {
      String text = word(random, "ab");
      String pattern = word(random, "ab_%");
      assertThat(new LikePattern(pattern, "", false).matches(text))
          .as("%s LIKE %s", text, pattern)
          .isEqualTo(text.matches(pattern.replace("_", ".").replace("%", ".*")));
    }
  }

  private static String word(Random random, String alphabet) {
    return random
        .ints(random.nextInt(7), 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1))
        .collect(joining());
  }

  private static List<Example> examples() throws IOException {
    List<Example> examples = new ArrayList<>();
    try (Stream<Path> files = Files.list(TABLES)) {
      for (Path file : files.sorted().toList()) {
        Files.readAllLines(file).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("--"))
            .map(line -> line.split(" ==> ", 2))
            .forEach(sides -> examples.add(new Example(sides[0], sides[1])));
      }
    }
    return examples;
  }
}
