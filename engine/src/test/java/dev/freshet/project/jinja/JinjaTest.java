package dev.freshet.project.jinja;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class JinjaTest {
  private static final Path RESOURCES = Path.of("src/test/resources/jinja");
  private static final String VARIABLES =
      """
      {"db": "Shop", "n": 3, "live": true, "nothing": null, "regions": ["east", "west", "north"],
       "conf": {"schema": "core", "size": 2},
       "tables": [{"name": "b", "rows": 10, "key": "id"}, {"name": "a", "rows": 2}]}\
      """;
  private static final Map<String, String> FILES =
      Map.of(
          "lib.j2",
          """
          {% set version = 2 %}{% set _hidden = 1 %}
          {% macro col(name, type='INT') -%}
            {{ name }} {{ type }}
          {%- endmacro %}
          {% macro sees() %}{{ db is defined }}{% endmacro %}
          """,
          "part.sql",
          "-- {{ r }} of {{ db }}\n",
          "self.sql",
          "{% include 'self.sql' %}");
  private static final Jinja.Host HOST =
      new Jinja.Host() {
        @Override
        public Optional<Source> file(String name, Span place) {
          return Optional.ofNullable(FILES.get(name)).map(text -> new Source(name, text));
        }

        @Override
        public Optional<String> environmentVariable(String name) {
          return Optional.of("given").filter(_ -> name.equals("STAGE"));
        }
      };

  @SuppressWarnings("unchecked")
  private static Rendered render(String template) {
    return new Jinja(HOST).render(new Source("t.sql", template), (Map<String, ?>) json(VARIABLES));
  }

  private static Object json(String text) {
    return new Load(LoadSettings.builder().build()).loadFromString(text);
  }

  private static List<String> templates() throws IOException {
    return Files.readAllLines(RESOURCES.resolve("templates.txt")).stream()
        .map(line -> line.replace('¶', '\n'))
        .toList();
  }

  /** What Jinja2 gives for each template, with null where it fails. */
  private static List<?> byJinja2(List<String> templates) throws Exception {
    for (String python : List.of("/usr/bin/python3", "python3")) {
      if (hasJinja2(python)) {
        Process process =
            new ProcessBuilder(python, RESOURCES.resolve("render.py").toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (var input = process.outputWriter(StandardCharsets.UTF_8)) {
          input.write(
              "{\"files\": %s, \"variables\": %s, \"templates\": %s}"
                  .formatted(Printing.json(FILES), VARIABLES, Printing.json(templates)));
        }
        return (List<?>)
            json(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    assumeTrue(false, "Jinja2 is not installed. ./dev test installs it.");
    return List.of();
  }

  private static boolean hasJinja2(String python) throws InterruptedException {
    try {
      return new ProcessBuilder(python, "-c", "import jinja2").start().waitFor() == 0;
    } catch (IOException _) {
      return false;
    }
  }

  @Test
  void givesWhatJinja2Gives() throws Exception {
    List<String> templates = templates();
    List<?> expected = byJinja2(templates);

    for (int i = 0; i < templates.size(); i++) {
      assertThat(render(templates.get(i)).text()).as(templates.get(i)).isEqualTo(expected.get(i));
    }
  }

  @Test
  void aDamagedTemplateGivesJinja2sTextOrAnErrorWithAPlace() throws Exception {
    Random random = new Random(17);
    List<List<String>> originals =
        templates().stream()
            .map(text ->
                Pattern.compile("(?s)\\{[{%#]|[}%#]}|'[^']*'|\\w+|.")
                    .matcher(text)
                    .results()
                    .map(MatchResult::group)
                    .toList())
            .toList();
    List<String> words =
        originals.stream().flatMap(List::stream).filter(word -> !word.isBlank()).toList();
    Map<String, String> rendered = new LinkedHashMap<>();
    for (int i = 0; i < 8_000; i++) {
      List<String> parts = new ArrayList<>(originals.get(random.nextInt(originals.size())));
      for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
        parts.set(
            random.nextInt(parts.size()),
            random.nextInt(5) == 0 ? "" : words.get(random.nextInt(words.size())));
      }
      String template = String.join("", parts);
      try {
        Rendered result = render(template);
        assertThat(result.toWritten(0, result.text().length()).text()).isNotNull();
        rendered.put(template, result.text());
      } catch (InputException e) {
        assertThat(e.diagnostic()).as(template).isPresent();
      }
    }
    List<String> templates = List.copyOf(rendered.keySet());
    List<?> expected = byJinja2(templates);

    assertThat(templates).hasSizeGreaterThan(1000);
    assertThat(
            IntStream.range(0, templates.size())
                .filter(i ->
                    expected.get(i) != null
                        && !expected.get(i).equals(rendered.get(templates.get(i))))
                .mapToObj(i ->
                    templates.get(i)
                        + "\n"
                        + expected.get(i)
                        + "\n"
                        + rendered.get(templates.get(i))))
        .isEmpty();
    // Freshet takes a few things that Python does not, such as the length of a generator.
    assertThat(expected.stream().filter(Objects::isNull).count()).isLessThan(templates.size() / 50);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          a {{ gone }} => t.sql:1:6 => gone has no value
          {% extends 'lib.j2' %} => t.sql:1:1 => does not render {% extends %}
          {{ db | wordwrap }} => t.sql:1:4 => does not render the filter wordwrap
          {{ db.__class__.mro() }} => t.sql:1:4 => has no value
          {% for r in regions %} => t.sql:1:1 => Add {% endfor %}
          {% include '../secret' %} => t.sql:1:1 => no template ../secret
          {% include 'self.sql' %} => self.sql:1:1 => 60 deep
          {{ range(10 ** 9) }} => t.sql:1:4 => 100,000
          {{ 'x' * 10 ** 9 }} => t.sql:1:4 => 8,000,000
          {{ 10 ** 30 }} => t.sql:1:4 => 64 bits
          {% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %} => t.sql:1: => more steps
          {% set l = [] %}{% do l.append(l) %}{{ l }} => t.sql:1: => holds itself
          {{ env_var('PATH') }} => t.sql:1:4 => PATH has no value
          """)
  void refusesByNameAndPlace(String template, String place, String message) {
    assertThatThrownBy(() -> render(template))
        .isInstanceOfSatisfying(
            InputException.class,
            e -> {
              assertThat(e.diagnostic().orElseThrow().span().toString()).startsWith(place);
              assertThat(e.getMessage()).contains(message);
            });
  }

  @Test
  void environmentVariablesComeFromTheHost() {
    assertThat(render("{{ env_var('STAGE', 'x') }} {{ env_var('HOME', 'usual') }}").text())
        .isEqualTo("given usual");
  }

  @Test
  void textPointsToWhereItWasWritten() {
    Rendered result =
        render(
            "{% from 'lib.j2' import col %}\n"
                + "{# note #}\n"
                + "CREATE TABLE {{ db }} (\n"
                + "{{ col('id') }});");
    String text = result.text();

    assertThat(result.toWritten(text.indexOf("TABLE"), text.indexOf(" (")).text())
        .isEqualTo("TABLE {{ db }}");
    assertThat(result.toWritten(text.indexOf("INT"), text.indexOf("INT") + 3))
        .hasToString("lib.j2:3:14");
    assertThat(result.isGenerated(0, text.indexOf('('))).isFalse();
    assertThat(result.isGenerated(0, text.length())).isTrue();
  }
}
