package dev.freshet.account;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.query.function.FunctionInfo;
import dev.freshet.query.function.Functions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's list of functions equal to their declarations. */
class FunctionsPageTest {
  private static final Path PAGE = Path.of("../docs/functions.md");

  @Test
  void theManualListsEveryFunction() throws IOException {
    if (Boolean.getBoolean("rewrite")) {
      Files.writeString(PAGE, page());
    }
    assertThat(PAGE)
        .as("run this test with -Drewrite to bring the page up to date")
        .hasContent(page());
  }

  private static String page() {
    var page =
        new StringBuilder(
            """
            # Functions

            Freshet simulates the %s functions below. Calling another of Snowflake's fails as `unsupported`.
            """
                .formatted(Functions.all().size() + Account.systemFunctions().size()));
    Functions.all().stream()
        .collect(Collectors.groupingBy(FunctionInfo::category, TreeMap::new, Collectors.toList()))
        .forEach((category, functions) ->
            section(
                page,
                category,
                functions.stream()
                    .sorted(Comparator.comparing(FunctionInfo::name))
                    .map(function ->
                        row(function.signature(), function.doc() + aliases(function)))));
    section(
        page,
        "Session, streams, tasks and messages",
        Account.systemFunctions().stream()
            .map(function -> row(function.signature(), function.doc())));
    return page.toString();
  }

  private static void section(StringBuilder page, String title, Stream<String> rows) {
    page.append("\n## ")
        .append(title)
        .append("\n\n| Call | Result |\n| --- | --- |\n")
        .append(rows.collect(joining()));
  }

  private static String row(String signature, String doc) {
    return "| `" + signature.replace("|", "\\|") + "` | " + doc.replace("|", "\\|") + " |\n";
  }

  private static String aliases(FunctionInfo function) {
    return function.aliases().isEmpty()
        ? ""
        : " Also " + String.join(", ", function.aliases()) + ".";
  }
}
