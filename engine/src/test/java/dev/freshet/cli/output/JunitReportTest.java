package dev.freshet.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.cli.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class JunitReportTest {
  @TempDir Path folder;

  private Element simulate(String sql, String scenario) throws Exception {
    Files.writeString(folder.resolve("freshet.yaml"), "format: 1\n");
    Files.writeString(Files.createDirectory(folder.resolve("pipeline")).resolve("main.sql"), sql);
    Files.writeString(
        Files.createDirectory(folder.resolve("scenarios")).resolve("default.yaml"), scenario);
    Path xml = folder.resolve("reports/run.xml");

    assertThat(Outcome.of("simulate", folder, "--junit", xml).status()).isEqualTo(1);

    return DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(xml.toFile())
        .getDocumentElement();
  }

  @Test
  void eachCheckIsATestAndItsTextStaysText() throws Exception {
    Element suite =
        simulate(
            "CREATE TABLE notes AS SELECT '</failure> & more' AS note;",
            """
            duration: 1m
            checks:
              - {name: "<none> \\x01", none: SELECT note FROM notes}
              - {healthy: true}
            """);

    assertThat(suite.getAttribute("tests")).isEqualTo("3");
    assertThat(suite.getAttribute("failures")).isEqualTo("1");
    var failure = (Element) suite.getElementsByTagName("failure").item(0);
    assertThat(((Element) failure.getParentNode()).getAttribute("name")).startsWith("<none>");
    assertThat(failure.getTextContent()).contains("</failure> & more");
  }

  @Test
  void aDesignThatCannotBeDeployedIsAFailedTest() throws Exception {
    Element suite =
        simulate("CREATE TASK broken SCHEDULE = 'often' AS SELECT 1;", "duration: 1m\n");

    assertThat(suite.getAttribute("failures")).isEqualTo("1");
    assertThat(suite.getTextContent()).contains("pipeline/main.sql:1:");
  }
}
