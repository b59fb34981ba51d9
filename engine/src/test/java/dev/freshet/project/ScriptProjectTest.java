package dev.freshet.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ScriptProjectTest {
  private static ScriptProject project(String... pathsAndTexts) {
    Map<String, String> files = new TreeMap<>();
    for (int i = 0; i < pathsAndTexts.length; i += 2) {
      files.put(pathsAndTexts[i], pathsAndTexts[i + 1]);
    }
    return ScriptProject.of(
        files, "", new ProjectOptions(null, List.of(), Map.of("STAGE", "qa"), null));
  }

  private static List<String> order(ScriptProject project) {
    return project.scripts().stream().map(OriginalScript::home).toList();
  }

  @Test
  void schemachangeRunsOnlyItsOwnScriptsInItsOwnOrder() {
    ScriptProject project =
        project(
            "schemachange-config.yml",
            "config-version: 2\n"
                + "schemachange:\n"
                + "  root-folder: ./db\n"
                + "  vars: {env: {{ env_var('STAGE') }}}\n"
                + "snowflake: {database: shop}\n",
            "db/A__grants.sql",
            "",
            "db/a/R__views.sql",
            "",
            "db/b/V1.10__c.sql",
            "{{ env | upper }}",
            "db/V1.9__b.sql",
            "",
            "db/notes.sql",
            "",
            "old/V0__gone.sql",
            "");

    assertThat(order(project))
        .containsExactly(
            "db/V1.9__b.sql", "db/b/V1.10__c.sql", "db/a/R__views.sql", "db/A__grants.sql");
    assertThat(project.scripts().get(1).text()).isEqualTo("QA");
    assertThat(project.settings().database()).isEqualTo("shop");
  }

  @Test
  void flywayTellsOfWhatSeemsMeantToRunAndDoesNot() {
    ScriptProject project =
        project(
            "flyway.conf",
            "",
            "V1__a.sql",
            "",
            "V2a__b.sql",
            "",
            "A__c.sql",
            "",
            "beforeMigrate.sql",
            "",
            "notes.sql",
            "");

    assertThat(order(project)).containsExactly("V1__a.sql");
    assertThat(project.passedOver())
        .extracting(problem -> problem.span().source().name())
        .containsExactly("A__c.sql", "V2a__b.sql", "beforeMigrate.sql");
  }

  @Test
  void versionsThatInterleaveAreOneProject() {
    assertThat(
            order(
                project(
                    "schemachange-config.yml",
                    "root-folder: a",
                    "a/V1__x.sql",
                    "",
                    "b/V2__y.sql",
                    "",
                    "a/V3__z.sql",
                    "")))
        .containsExactly("a/V1__x.sql", "b/V2__y.sql", "a/V3__z.sql");
  }

  @Test
  void flywayHasPlaceholdersAndNoJinja() {
    ScriptProject project =
        project(
            "flyway.toml",
            "[flyway]\n"
                + "locations = [\n"
                + "  \"filesystem:sql\"\n"
                + "]\n"
                + "[flyway.placeholders]\n"
                + "zone = \"north\" # a note\n",
            "sql/V1__a.sql",
            "SELECT '${zone} {% raw %}', t$1 FROM ${db.name}.t",
            "sql/U1__a.sql",
            "",
            "sql/afterMigrate.sql",
            "");

    assertThat(order(project)).containsExactly("sql/V1__a.sql", "sql/afterMigrate.sql");
    assertThat(project.scripts().getFirst().text())
        .isEqualTo("SELECT '{{ zone }} {% raw %}', t$1 FROM {{ db.name }}.t");
    assertThat(project.variables()).containsEntry("zone", "north");
  }

  @Test
  void everyFormOfPlaceholderKeepsItsPlace() {
    String text =
        "USE &a.&{b};\nSELECT <% c %>, &{{d}}, x_${e}, {{ f }}, METADATA$ACTION, 'R&D' FROM here";
    OriginalScript script = project("a.sql", text).scripts().getFirst();

    assertThat(script.text())
        .isEqualTo(
            "USE {{ a }}.{{ b }};\n"
                + "SELECT {{ c }}, {{ d }}, x_{{ e }}, {{ f }}, METADATA$ACTION, 'R&D' FROM here");
    assertThat(
            script
                .source()
                .span(script.text().length() - 4, script.text().length())
                .edited()
                .start())
        .isEqualTo(text.indexOf("here"));
  }

  @Test
  void aScriptThatAnotherRunsRunsOnlyThere() {
    ScriptProject project =
        project(
            "deploy.sql",
                "!source parts/b.sql\n"
                    + "EXECUTE IMMEDIATE FROM @repo/branches/main/parts/a.sql USING (n => 2, name"
                    + " => 'x');\n"
                    + "SELECT 3;",
            "parts/a.sql",
                "{% for i in range(n) %}CREATE TABLE {{ name }}{{ i }} (a INT);{% endfor %}",
            "parts/b.sql", "SELECT 1 -- no semicolon");
    List<Statement> statements = Parser.script(project.scripts().getFirst().source());

    assertThat(order(project)).containsExactly("deploy.sql");
    assertThat(project.problems()).isEmpty();
    assertThat(statements)
        .map(statement -> statement.span() + " " + statement.span().text())
        .containsExactly(
            "parts/b.sql:1:1 SELECT 1",
            "parts/a.sql:1:24 CREATE TABLE x0 (a INT)",
            "parts/a.sql:1:24 CREATE TABLE x1 (a INT)",
            "deploy.sql:3:1 SELECT 3");
  }

  @Test
  void scriptsThatRunEachOtherAreAnError() {
    assertThat(project("a.sql", "!source b.sql\n", "b.sql", "!source a.sql\n").errors())
        .isNotEmpty();
  }

  @Test
  void bracesThatAreNoTemplateAreTextWhereNoToolRunsJinja() {
    String text = "SELECT '{{\"a\": 1}}' LIKE '{%'";

    assertThat(project("a.sql", text).scripts().getFirst().text()).isEqualTo(text);
    assertThat(project("schemachange-config.yml", "", "V1__a.sql", text).errors()).hasSize(1);
  }

  @Test
  void aDcmProjectHoldsOnlyItsOwnStatements() {
    ScriptProject project =
        project(
            "manifest.yml",
            "manifest_version: 2\ntype: DCM_PROJECT\n",
            "sources/definitions/a.sql",
            "DEFINE TABLE d.s.t (a INT);\nINSERT INTO d.s.t VALUES (1);",
            "sources/definitions/b.sql",
            "{% include 'a.sql' %}",
            "out/plan.sql",
            "DROP TABLE t;");

    assertThat(project.errors())
        .map(error -> error.span().toString())
        .containsExactly("sources/definitions/a.sql:2:1", "sources/definitions/b.sql:1:1");
  }

  @Test
  void severalProjectsAreNotMixed() {
    assertThatThrownBy(() -> project("a/flyway.conf", "", "b/schemachange-config.yml", ""))
        .hasMessageContaining("several projects");
  }

  @Test
  void aChangeRunsNewVersionsChangedRepeatablesAndThoseThatAlwaysRun() {
    ScriptProject before =
        project("V1__a.sql", "1", "R__b.sql", "2", "R__c.sql", "3", "A__d.sql", "4");
    ScriptProject after =
        project(
            "moved/V1__renamed.sql",
            "1",
            "V2__e.sql",
            "5",
            "R__b.sql",
            "2{# note #}",
            "R__c.sql",
            "33",
            "A__d.sql",
            "4");

    ProjectChange change = ProjectChange.between(before, after);

    assertThat(change.scripts())
        .map(OriginalScript::home)
        .containsExactly("V2__e.sql", "R__c.sql", "A__d.sql");
    assertThat(change.edited()).isEmpty();
    assertThat(change.removed()).isEmpty();
  }
}
