package dev.freshet.query.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoercionsTest {
  @ParameterizedTest
  @CsvSource({
    "VARCHAR, VARIANT",
    "BOOLEAN, NUMBER",
    "NUMBER, DATE",
    "NUMBER, TIMESTAMP",
    "OBJECT, VARCHAR",
    "VARCHAR, ARRAY"
  })
  void someValuesNeedAnExplicitCastToGoIntoAColumn(String from, String to) {
    assertThatThrownBy(() -> Coercions.assign(Operand.slot(type(from), 0), type(to)))
        .hasMessage(
            "Expression type does not match column data type, expecting %s but got %s",
            type(to), type(from));
  }

  @ParameterizedTest
  @CsvSource({
    "NUMBER, VARCHAR",
    "VARCHAR, DATE",
    "TIMESTAMP_LTZ, DATE",
    "VARIANT, NUMBER",
    "OBJECT, VARIANT",
    "FLOAT, NUMBER"
  })
  void othersAreCastOnTheWayIn(String from, String to) {
    assertThat(Coercions.assign(Operand.slot(type(from), 0), type(to)).type()).isEqualTo(type(to));
  }

  @Test
  void aColumnThatNeedsNoConversionStaysAPlainColumn() {
    Operand column = Operand.slot(SqlType.number(5, 0), 3);
    assertThat(Coercions.cast(column, SqlType.INTEGER).evaluator()).isEqualTo(new Operand.Slot(3));
    assertThat(Coercions.comparable(column, Operand.slot(SqlType.number(9, 2), 4)))
        .startsWith(column);
  }

  @Test
  void aConstantIsFoldedUnlessItFailsOrDependsOnTheZone() {
    Operand text = Operand.constant(SqlType.TEXT, "2027-03-04");
    assertThat(ConstantFolding.usualValue(Coercions.cast(text, SqlType.DATE)))
        .isEqualTo(LocalDate.of(2027, 3, 4));
    assertThat(ConstantFolding.isFolded(Coercions.cast(text, SqlType.TIMESTAMP_LTZ))).isFalse();
    assertThat(ConstantFolding.isFolded(Coercions.cast(text, SqlType.INTEGER))).isFalse();
  }

  private static SqlType type(String name) {
    return Types.resolve(name, List.of());
  }
}
