package dev.freshet.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.freshet.account.cost.Rate;
import dev.freshet.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Holds the schemas in docs/schemas to what the readers do. */
@Tag("slow")
class SchemasTest {
  /** Under these, the user chooses the keys. */
  private static final String OPEN =
      ".*/(variables|made_up|environments|tasks|columns|rate|returned|where|set|rows/\\d+)|/(given|expect).*";

  private static final String NONSENSE = "zzzzzzzzzzzz";

  @Test
  void everySampleIsValid() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("../sample-workspaces"))) {
      List<Path> samples =
          files
              .filter(file ->
                  file.toString().endsWith(".yaml") && !file.toString().contains(".freshet"))
              .toList();
      assertThat(samples).isNotEmpty();
      for (Path file : samples) {
        (file.endsWith("freshet.yaml")
                ? YamlFormat.SETTINGS
                : file.getParent().endsWith("tests") ? YamlFormat.TEST : YamlFormat.SCENARIO)
            .assertAccepts(Files.readString(file));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void theSchemaIsWellFormedAndItsExampleHasEveryKey(YamlFormat format) {
    assertThat(
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId()))
                .validate(format.schema()))
        .isEmpty();
    format.assertAccepts(format.everyKey().toString());
    assertThat(schemaKeys(format))
        .allMatch(key -> format.everyKey().findValue(key) != null, "is in the example");
  }

  @ParameterizedTest
  @EnumSource
  void theReaderAndTheSchemaTakeTheSameKeysAtEveryLevel(YamlFormat format) {
    JsonNode document = format.everyKey();
    closedMappings(document, "")
        .forEach((place, mapping) -> {
          Set<String> keys = schemaKeys(format);
          mapping.putNull(NONSENSE);
          keys.addAll(offered(format, document));
          mapping.remove(NONSENSE);
          keys.removeAll(mapping.propertyNames());
          for (String key : keys) {
            mapping.putNull(key);
            assertThat(schemaRefuses(format, document, key))
                .as("the schema refuses %s/%s", place, key)
                .isEqualTo(readerRefuses(format, document, key));
            mapping.remove(key);
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void aMisspeltKeyIsRefusedWithItsRightSpellingAtEveryLevel(YamlFormat format) {
    JsonNode document = format.everyKey();
    for (ObjectNode mapping : closedMappings(document, "").values()) {
      for (String key : List.copyOf(mapping.propertyNames())) {
        String swapped = "" + key.charAt(1) + key.charAt(0) + key.substring(2);
        for (String typo : List.of(swapped, key + "x", key.toUpperCase(Locale.ROOT))) {
          mapping.set(typo, mapping.remove(key));
          assertThat(format.readerError(document.toString()).map(Diagnostic::hint))
              .as(typo)
              .contains("Did you mean " + key + "?");
          assertThat(schemaRefuses(format, document, typo)).as(typo).isTrue();
          mapping.set(key, mapping.remove(typo));
        }
      }
    }
  }

  @Test
  void theyKnowTheSameKindsOfFault() {
    YamlFormat format = YamlFormat.SCENARIO;
    List<String> kinds =
        offered(format, YamlFormat.parse("{duration: 1h, faults: [{kind: " + NONSENSE + "}]}"));

    assertThat(
            format
                .schema()
                .at("/definitions/fault/properties/kind/enum")
                .valueStream()
                .map(JsonNode::asString))
        .containsExactlyInAnyOrderElementsOf(kinds);
    assertThat(format.everyKey().findValuesAsString("kind")).containsAll(kinds);
  }

  @ParameterizedTest
  @EnumSource
  void theSchemaGivesTheUsualRate(Rate rate) {
    String place =
        "/properties/%s/properties/%s/default".formatted(rate.section().key(), rate.key());

    assertThat(YamlFormat.SETTINGS.schema().at(place).asDouble()).isEqualTo(rate.usual());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SETTINGS | format: 2
          SETTINGS | lenient: maybe
          SETTINGS | prices: {credit: -1}
          TEST     | task: t
          TEST     | {task: t, state: done}
          TEST     | {task: t, expect: {a: [1]}}
          TEST     | {task: t, state: failed, changes: [{update: a, where: {id: 1}}]}
          SCENARIO | seed: 1
          SCENARIO | duration: 10
          SCENARIO | {duration: 1h, feeds: [{rows: 5}]}
          SCENARIO | {duration: 1h, feeds: [{into: a, rate: {soon: 5}}]}
          SCENARIO | {duration: 1h, faults: [{kind: slow, task: t}]}
          SCENARIO | {duration: 1h, faults: [{kind: flaky, task: t, rate: 20}]}
          SCENARIO | {duration: 1h, checks: [{stream: s}]}
          SCENARIO | {duration: 1h, checks: [{same: [SELECT 1]}]}
          """)
  void bothRefuseAWrongOrMissingValue(YamlFormat format, String yaml) {
    assertThat(format.readerError(yaml)).isPresent();
    assertThat(format.schemaErrors(YamlFormat.parse(yaml))).isNotEmpty();
  }

  private static boolean readerRefuses(YamlFormat format, JsonNode document, String key) {
    return format
        .readerError(document.toString())
        .filter(error -> error.message().equals("Unknown key '" + key + "'."))
        .isPresent();
  }

  private static boolean schemaRefuses(YamlFormat format, JsonNode document, String key) {
    return format.schemaErrors(document).stream()
        .anyMatch(error ->
            error.getKeyword().matches("additionalProperties|propertyNames")
                && key.equals(error.getProperty()));
  }

  /** The words that the reader lists when it meets one that is like none of them. */
  private static List<String> offered(YamlFormat format, JsonNode document) {
    String hint = format.readerError(document.toString()).orElseThrow().hint();
    return List.of(hint.replaceAll(".* are |\\.$", "").split(", "));
  }

  private static Set<String> schemaKeys(YamlFormat format) {
    Set<String> keys = new TreeSet<>();
    Deque<JsonNode> nodes = new ArrayDeque<>(List.of(format.schema()));
    while (!nodes.isEmpty()) {
      JsonNode node = nodes.pop();
      keys.addAll(node.path("properties").propertyNames());
      nodes.addAll(node.values());
    }
    return keys;
  }

  private static Map<String, ObjectNode> closedMappings(JsonNode node, String place) {
    Map<String, ObjectNode> found = new LinkedHashMap<>();
    if (node instanceof ObjectNode mapping && !place.matches(OPEN)) {
      found.put(place, mapping);
    }
    node.forEachEntry((key, value) -> found.putAll(closedMappings(value, place + "/" + key)));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      found.putAll(closedMappings(node.get(i), place + "/" + i));
    }
    return found;
  }
}
