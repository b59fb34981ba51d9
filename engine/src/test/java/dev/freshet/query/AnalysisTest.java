package dev.freshet.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.Account;
import dev.freshet.account.session.Session;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.run.Result;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalysisTest {
  private final Account account = Account.create();
  private final Session session = account.connect();

  @BeforeEach
  void defineObjects() {
    session.execute(
        """
        CREATE TABLE sales (id INT, shop INT, amount INT, doc VARIANT);
        CREATE TABLE shops (id INT, town STRING);
        CREATE TABLE takings (town STRING, total INT, seen TIMESTAMP DEFAULT CURRENT_TIMESTAMP());
        CREATE STREAM new_sales ON TABLE sales;
        CREATE VIEW placed AS SELECT s.*, p.town FROM sales s JOIN shops p ON p.id = s.shop;
        CREATE FUNCTION doubled(n INT) RETURNS INT AS 'n * 2';
        """);
  }

  @AfterEach
  void close() {
    account.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT town FROM placed                                          | PLACED.TOWN SHOPS.TOWN
          SELECT amount FROM new_sales                                     | NEW_SALES.AMOUNT SALES.AMOUNT
          WITH c (x) AS (SELECT amount + 1 FROM sales) SELECT x FROM c     | SALES.AMOUNT
          SELECT doubled(amount) FROM sales WHERE shop = 1                 | SALES.AMOUNT
          SELECT SUM(amount) FROM sales GROUP BY shop HAVING SUM(amount) > 1 | SALES.AMOUNT
          SELECT shop + 1 FROM sales GROUP BY shop + 1                     | SALES.SHOP
          SELECT id FROM sales UNION SELECT id FROM shops                  | SALES.ID SHOPS.ID
          SELECT id FROM sales EXCEPT SELECT id FROM shops                 | SALES.ID
          SELECT (SELECT MAX(town) FROM shops WHERE id = shop) FROM sales  | SHOPS.TOWN
          SELECT f.value:a FROM sales, LATERAL FLATTEN(doc:items) f        | SALES.DOC
          SELECT id FROM sales FULL JOIN shops USING (id)                  | SALES.ID SHOPS.ID
          SELECT LAG(amount) OVER (ORDER BY id) FROM sales                 | SALES.AMOUNT SALES.ID
          SELECT OBJECT_CONSTRUCT(*) FROM shops                            | SHOPS.ID SHOPS.TOWN
          SELECT CONNECT_BY_ROOT amount FROM sales CONNECT BY shop = PRIOR id | SALES.AMOUNT
          SELECT x FROM sales PIVOT (SUM(amount) FOR shop IN (1 AS x))       | SALES.AMOUNT
          SELECT v FROM sales UNPIVOT (v FOR k IN (shop, amount))            | SALES.SHOP SALES.AMOUNT
          SELECT FILTER(doc, x -> x > amount) FROM sales                     | SALES.DOC SALES.AMOUNT
          SELECT m FROM shops MATCH_RECOGNIZE (MEASURES a.id m PATTERN (a) DEFINE a AS 1) | SHOPS.ID
          SELECT no_such_function(amount) FROM sales                       | SALES.AMOUNT
          """)
  void aValueComesFromItsColumns(String query, String columns) {
    assertThat(names(analyse(query).outputs().getFirst().value().columns()))
        .containsExactlyInAnyOrder(columns.split(" "));
  }

  @Test
  void aMergeWritesOnceForEachClause() {
    Analysis merge =
        analyse(
            """
            MERGE INTO takings t USING placed s ON t.town = s.town
              WHEN MATCHED AND s.amount = 0 THEN DELETE
              WHEN MATCHED THEN UPDATE SET total = total + s.amount
              WHEN NOT MATCHED THEN INSERT (town, total) VALUES (s.town, s.amount)
            """);

    assertThat(merge.writes())
        .extracting(Analysis.Write::action)
        .containsExactly(Analysis.Action.DELETE, Analysis.Action.UPDATE, Analysis.Action.INSERT);
    assertThat(merge.writes().getLast().values())
        .filteredOn(value -> value.value().calls(Term.Kind.CLOCK))
        .extracting(Analysis.Output::name)
        .containsExactly("SEEN");
    assertThat(merge.reads())
        .extracting(read -> read.id().name())
        .containsExactly("PLACED", "SALES", "SHOPS");
    assertThat(merge.conditions()).hasSize(3);
  }

  @Test
  void everyPlaceThatNamesAColumnIsKnown() {
    String query =
        "SELECT amount, SUM(amount) FROM (SELECT amount, shop AS amount2 FROM sales) GROUP BY"
            + " amount HAVING SUM(amount) > 0 ORDER BY amount";

    assertThat(analyse(query).columnUses())
        .filteredOn(use -> use.column().name().equals("AMOUNT"))
        .hasSize(6)
        .allMatch(use -> use.place().text().equals("amount"));
  }

  @Test
  void bindingGoesOnPastErrors() {
    Analysis broken = analyse("SELECT amuont, shop, x.y FROM sales, nowhere x WHERE sales.idd = 1");

    assertThat(broken.errors())
        .extracting(error -> error.span().orElseThrow().text())
        .containsExactly("nowhere x", "sales.idd");
    assertThat(broken.outputs())
        .extracting(Analysis.Output::name)
        .containsExactly("AMUONT", "SHOP", "Y");
  }

  @Test
  void itAgreesWithTheEngineOnEveryStory() throws IOException {
    int compared = 0;
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/stories"))) {
      for (Path file : files.sorted().toList()) {
        for (String story : Files.readString(file).split("(?m)^(?=-- ## )")) {
          compared += compareWithEngine(new Source(file.toString(), story));
        }
      }
    }
    assertThat(compared).isGreaterThan(200);
  }

  private static int compareWithEngine(Source story) {
    int compared = 0;
    try (Account own = Account.create()) {
      Session told = own.connect();
      for (Statement statement : Parser.script(story)) {
        Analysis analysis = statement instanceof Query query ? Analyzer.of(query, told) : null;
        try {
          Result result = told.execute(statement);
          // The columns of a PIVOT over ANY are known only from its rows.
          if (analysis != null
              && analysis.outputs().stream().noneMatch(Analysis.Output::standsForUnlisted)) {
            assertThat(analysis.errors()).as(statement.span().text()).isEmpty();
            assertThat(analysis.outputs())
                .as(statement.span().text())
                .extracting(output -> new Result.Heading(output.name(), output.value().type()))
                .isEqualTo(result.columns());
            compared++;
          }
        } catch (SqlException _) {
          // The stories hold statements that must fail.
        }
      }
    }
    return compared;
  }

  private Analysis analyse(String sql) {
    return switch (Parser.statement(new Source("sql", sql))) {
      case Dml dml -> Analyzer.of(dml, session);
      case Statement query -> Analyzer.of((Query) query, session);
    };
  }

  private static List<String> names(List<ColumnId> columns) {
    return columns.stream().map(column -> column.object().name() + "." + column.name()).toList();
  }
}
