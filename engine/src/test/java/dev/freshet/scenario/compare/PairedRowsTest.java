package dev.freshet.scenario.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.ConnectedAccount;
import dev.freshet.catalog.ObjectId;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.ObjectKind;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class PairedRowsTest {
  @Test
  void rowsArePairedByTheDeclaredKeyOrByUniqueLeadingColumns() {
    String first = "(1, 'a', 10), (1, 'b', 20), (2, 'a', 30)";
    String second = "(1, 'b', NULL), (1, 'a', 10), (3, 'c', 30)";

    assertThat(compare(first, second, List.of()))
        .containsExactly("both [1, b, 20 → NULL]", "first [2, a, 30]", "second [3, c, 30]");
    assertThat(compare(first, second, List.of("COLUMN3")))
        .containsExactly("first [1, b, 20]", "both [2 → 3, a → c, 30]", "second [1, b, null]");
    assertThat(compare("(1, 1), (1, 2)", "(1, 1), (1, 3)", List.of()))
        .containsExactly("first [1, 2]", "second [1, 3]");
  }

  private static List<String> compare(String first, String second, List<String> key) {
    try (var account = ConnectedAccount.create()) {
      Result one = account.session().execute("SELECT * FROM VALUES " + first);
      Result other = account.session().execute("SELECT * FROM VALUES " + second);
      return PairedRows.between(
              ObjectId.of(ObjectKind.TABLE, List.of("D", "S", "T")),
              one,
              other,
              key,
              ZoneOffset.UTC)
          .orElseThrow()
          .pairs()
          .stream()
          .map(pair -> pair.note("first ", "second ", "both ") + pair.cells())
          .toList();
    }
  }
}
