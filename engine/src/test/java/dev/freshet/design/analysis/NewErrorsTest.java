package dev.freshet.design.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import org.junit.jupiter.api.Test;

class NewErrorsTest {
  private static final String USERS =
      """
      CREATE FUNCTION most(k INT) RETURNS INT AS 'SELECT MAX(amount) FROM t WHERE id = k';
      CREATE FUNCTION each_one() RETURNS TABLE (n INT) AS $$ SELECT amount FROM t $$;
      CREATE FUNCTION other(amount INT) RETURNS INT AS 'SELECT MAX(id + amount) FROM t';
      CREATE PROCEDURE by_cursor() RETURNS INT AS $$
      DECLARE c CURSOR FOR SELECT * FROM t;
      BEGIN FOR rec IN c DO RETURN rec.amount; END FOR; END $$;
      CREATE TASK by_result AS
      BEGIN
        LET rs RESULTSET := (SELECT * FROM t);
        FOR rec IN rs DO LET n INT := rec.amount + rec.id; END FOR;
      END;
      CREATE TASK reassigned AS
      BEGIN
        LET rs RESULTSET := (SELECT * FROM t);
        rs := (EXECUTE IMMEDIATE 'SELECT 1 AS ' || 'amount');
        FOR rec IN rs DO LET n INT := rec.amount; END FOR;
      END;
      """;

  @Test
  void aDroppedColumnBreaksTheFieldsOfCursorsAndFunctionsThatNothingCalls() {
    Design before = Design.ofSql("CREATE TABLE t (id INT, amount INT);" + USERS);
    Design after = Design.ofSql("CREATE TABLE t (id INT);" + USERS);

    assertThat(NewErrors.between(before, after).keySet())
        .map(ObjectId::name)
        .containsExactlyInAnyOrder("MOST", "EACH_ONE", "BY_CURSOR", "BY_RESULT");
    assertThat(NewErrors.between(after, before)).isEmpty();
  }
}
