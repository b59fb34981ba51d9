package dev.freshet.importing;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.design.ImportNotes;
import org.junit.jupiter.api.Test;

class UntidyScriptsTest {
  @Test
  void everyKindOfVariableBecomesTheWorkspaces() {
    Result result =
        Result.ofSheet(
            """
            !set variable_substitution=true
            !define zone=north
            {% set every = 7 %}
            USE SCHEMA <% ctx.env.db %>.&{area};
            CREATE TABLE &{zone}_t (note STRING DEFAULT 'R&D in &zone'); -- {{ only_in_a_comment }}
            CREATE TASK {{ env_var('JOB', 'sweep') }} WAREHOUSE = ${wh} SCHEDULE = '{{ every }} MINUTE'
              USER_TASK_TIMEOUT_MS = {{ timeout | int }} AS SELECT '{% raw %}{{ kept }}{% endraw %}';
            CREATE TASK nightly SCHEDULE = 'USING CRON {{ cron }} {{ tz }}' AS SELECT 1;
            """);

    assertThat(result.unreadableLines()).isEmpty();
    assertThat(result.design().settings().variables())
        .containsOnly(
            entry("area", "my_area"),
            entry("cron", "0 * * * *"),
            entry("db", "my_db"),
            entry("timeout", "3600000"),
            entry("tz", "UTC"),
            entry("wh", "my_wh"),
            entry("zone", "north"));
    assertThat(result.text("pipeline/sheet.sql"))
        .contains(
            "USE SCHEMA {{ db }}.{{ area }};",
            "'R&D in {{ zone }}'",
            "'{{ kept }}'",
            "TASK sweep",
            "'7 MINUTE'");
    result.runsWell();
  }

  @Test
  void javaScriptKeepsItsOwnMarks() {
    String procedure =
        "CREATE PROCEDURE p(T STRING) RETURNS STRING LANGUAGE JAVASCRIPT AS $$ return `${T}` +"
            + " (a&b) && c; $$;\n";

    Result result = Result.ofSheet(procedure);

    assertThat(result.text("pipeline/sheet.sql")).isEqualTo(procedure);
    assertThat(result.design().settings().variables()).isEmpty();
  }

  @Test
  void aDottedPlaceholderIsFilledInInsideJavaScriptToo() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE ${build.env}_log (a INT);
            CREATE PROCEDURE p() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ return `${build.env} ${Math.PI}`; $$;
            """);

    assertThat(result.text("pipeline/sheet.sql"))
        .contains("{{ build.env }}_log", "`{{ build.env }} ${Math.PI}`");
  }

  @Test
  void aBlankInSetStaysAVariableInWhatACallMakes() {
    Result result =
        Result.ofSheet(
            """
            SET wh = '<YOUR_WAREHOUSE>';
            CREATE PROCEDURE install(WH STRING) RETURNS STRING LANGUAGE JAVASCRIPT AS $$
              snowflake.execute({sqlText: `CREATE TASK t WAREHOUSE = ${WH} SCHEDULE = '5 MINUTE' AS SELECT 1`});
            $$;
            CALL install($wh);
            """);

    assertThat(result.text("pipeline/sheet.sql")).contains("CREATE TASK t WAREHOUSE = {{ wh }} ");
    result.runsWell();
  }

  @Test
  void sessionVariablesBecomeTheWorkspaces() {
    Result result =
        Result.ofSheet(
            """
            SET prefix = 'it';
            SET name = $prefix || '_log';
            SET every = '5 MINUTE';
            CREATE TABLE IDENTIFIER($name) (a INT);
            CREATE TASK t SCHEDULE = $every AS INSERT INTO it_log VALUES (1);
            """);

    assertThat(result.text("pipeline/sheet.sql"))
        .contains("CREATE TABLE {{ name }} (", "SCHEDULE = '{{ every }}'");
    assertThat(result.names()).containsExactly("IT_LOG", "T");
    result.runsWell();
  }

  @Test
  void slipsAreMendedAndReported() {
    Result result =
        Result.ofSheet(
            """
            CREATE TABLE a (id INT)
            CREATE TASK curly SCHEDULE = ‘5 MINUTE’ AS SELECT 1;
            CREATE TASK blank WAREHOUSE = <YOUR WAREHOUSE> AFTER curly AS SELECT 1;
            CREATE TASK empty WAREHOUSE =
              AFTER curly AS SELECT 1;
            CREATE TASK late AFTER curly WAREHOUSE = w AS SELECT 1;
            """);

    assertThat(result.unreadableLines()).containsExactly(1, 2, 3, 4, 6);
    assertThat(result.names()).containsExactly("A", "CURLY", "BLANK", "EMPTY", "LATE");
    assertThat(result.definition("late"))
        .isEqualTo("CREATE TASK late WAREHOUSE = w AFTER curly AS SELECT 1");
    result.runsWell();
  }

  @Test
  void anUnreadableStatementIsKeptAsText() {
    Result result =
        Result.ofSheet(
            """
            Here's how we load it:
            CREATE TASK top SCHEDULE = '5 MINUTE' AS
              INSERT INTO t SELEKT 1;
            CREATE TASK below AFTER top AS SELECT 1;
            """);

    assertThat(result.unreadableLines()).containsExactly(1, 3);
    assertThat(result.text("pipeline/sheet.sql"))
        .contains("-- Here's how we load it:", "--   INSERT INTO t SELEKT 1");
    assertThat(result.imported().standIns()).containsExactly("task DEMO.PUBLIC.TOP");
    result.runsWell();
  }

  @Test
  void aBranchThatIsChosenByAMadeUpValueIsMarkedAsAGuess() {
    Result result =
        Result.ofSheet(
            """
            {# chosen by size #}
            {% if big %}
            CREATE TABLE t (a INT, b INT);
            {% else %}
            CREATE TABLE t (a INT); /* small */
            {% endif %}
            """);

    assertThat(result.definition("t")).contains("b INT");
    assertThat(result.text("pipeline/sheet.sql"))
        .contains(ImportNotes.MADE_UP, "made-up value of big");
  }
}
