package dev.freshet.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.freshet.design.Settings;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.testing.TaskTestFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A kind of YAML file, with its two judges: Freshet's reader and the published schema. */
enum YamlFormat {
  SETTINGS("freshet", source -> Settings.read(source, null)),
  SCENARIO("scenario", ScenarioFile::read),
  TEST("test", TaskTestFile::read);

  private final Consumer<Source> reader;
  private final Schema schema;
  private final Path everyKey;

  YamlFormat(String name, Consumer<Source> reader) {
    this.reader = reader;
    this.everyKey = Path.of("src/test/resources/schemas", name + ".yaml");
    this.schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(
                JsonMapper.shared().readTree(Path.of("../docs/schemas", name + ".schema.json")));
  }

  static JsonNode parse(String yaml) {
    return YAMLMapper.shared().readTree(yaml);
  }

  JsonNode schema() {
    return schema.getSchemaNode();
  }

  /** A valid file that has every key. */
  JsonNode everyKey() {
    return YAMLMapper.shared().readTree(everyKey);
  }

  List<Error> schemaErrors(JsonNode document) {
    return schema.validate(document);
  }

  Optional<Diagnostic> readerError(String yaml) {
    try {
      reader.accept(new Source("example.yaml", yaml));
      return Optional.empty();
    } catch (InputException e) {
      return Optional.of(e.diagnostic().orElseThrow());
    }
  }

  void assertAccepts(String yaml) {
    assertThat(readerError(yaml)).as(yaml).isEmpty();
    assertThat(schemaErrors(parse(yaml))).as(yaml).isEmpty();
  }
}
