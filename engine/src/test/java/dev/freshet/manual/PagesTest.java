package dev.freshet.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.diagnostic.Source;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.JsonNode;

/** The manual's links and listings. {@code ManualCommandsTest} runs its commands. */
class PagesTest {
  private static final Path DOCS = Path.of("../docs");
  private static final List<Page> PAGES = Page.manual(Path.of(".."));
  private static final List<Page.Block> BLOCKS =
      PAGES.stream().flatMap(page -> page.blocks().stream()).toList();

  @Test
  void everyFileOfTheManualCanBeReachedFromTheReadme() throws IOException {
    List<Path> linked =
        PAGES.stream()
            .flatMap(page -> page.links().stream().map(link -> target(page, link)))
            .toList();

    try (Stream<Path> files = Files.walk(DOCS)) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file ->
              assertThat(
                      file.toString().endsWith(".md")
                          ? PAGES.stream().map(Page::file).toList()
                          : linked)
                  .contains(file));
    }
  }

  @ParameterizedTest
  @FieldSource("PAGES")
  void everyLinkAndPictureLeadsSomewhere(Page page) {
    for (String link : page.links()) {
      assertThat(target(page, link)).exists();
      if (link.contains("#")) {
        assertThat(Page.read(target(page, link)).anchors())
            .as(link)
            .contains(link.substring(link.indexOf('#') + 1));
      }
    }
  }

  @ParameterizedTest
  @FieldSource("BLOCKS")
  void everyListingCanBeRead(Page.Block block) throws IOException {
    switch (block.language()) {
      case "yaml" -> assertValid(block.text());
      case "sql" ->
          assertThat(Parser.script(new Source(block.page(), block.text())))
              .noneMatch(Statement.Unreadable.class::isInstance);
      case "python", "java" ->
          assertThat(examples()).anyMatch(example -> example.contains(block.text()));
      default -> assertThat(block.language()).isIn("sh", "console", "text", "mermaid");
    }
  }

  /** The programs that {@code ./dev clients} runs. */
  private static List<String> examples() throws IOException {
    List<String> texts = new ArrayList<>();
    for (String file :
        List.of(
            "clients/python/conftest.py",
            "clients/python/test_orders.py",
            "java/dev/freshet/manual/OrdersExample.java")) {
      texts.add(Files.readString(Path.of("src/test", file)));
    }
    return texts;
  }

  private static void assertValid(String yaml) {
    JsonNode document = YamlFormat.parse(yaml);
    JsonNode settings = YamlFormat.SETTINGS.schema().get("properties");
    if (document.propertyNames().stream().allMatch(settings::has)) {
      YamlFormat.SETTINGS.assertAccepts(yaml);
    } else if (document.has("task")) {
      YamlFormat.TEST.assertAccepts(yaml);
    } else if (!document.has("jobs")) {
      // An excerpt leaves out the one key that is required.
      YamlFormat.SCENARIO.assertAccepts(document.has("duration") ? yaml : yaml + "duration: 1h\n");
    }
  }

  private static Path target(Page page, String link) {
    String file = link.replaceFirst("#.*", "");
    return file.isEmpty() ? page.file() : page.file().resolveSibling(file).normalize();
  }
}
