package dev.freshet.remote.state;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.remote.ServedFixture;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.sql.tree.ObjectKind;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ListingsTest {
  @TempDir Path scratch;

  @Test
  void aLongListingIsPagedAndACappedOneHidesNothingAsDropped() throws Exception {
    String sql =
        IntStream.range(0, 7)
            .mapToObj(i -> "CREATE TABLE t%1$d (n INT); CREATE SEQUENCE s%1$d;".formatted(i))
            .collect(joining("\n"));
    try (var account = new ServedFixture(scratch);
        AccountSession live = account.connector.open("own")) {
      account.run(sql);

      AccountState state =
          new AccountReader(live, 3)
              .read(List.of(ObjectId.of(ObjectKind.SCHEMA, List.of("DEMO", "PUBLIC"))), List.of());
      var drift =
          new Drift(
              Design.ofSql(sql + "CREATE SEQUENCE beyond; CREATE TABLE absent (n INT);"), state);

      assertThat(drift.differences())
          .extracting(each -> each.kind() + " " + each.object())
          .containsExactlyInAnyOrder(
              "UNSEEN sequence DEMO.PUBLIC.BEYOND", "MISSING table DEMO.PUBLIC.ABSENT");
    }
  }
}
