package dev.freshet.importing;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.Designs;
import dev.freshet.export.ExportKind;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.commons.support.ReflectionSupport;

/** What is exported and then imported is the design that it came from. */
class RoundTripTest {
  @ParameterizedTest
  @MethodSource("dev.freshet.export.Designs#samples")
  void aSampleComesBackTheSame(Design sample) {
    assertComesBack(sample);
  }

  @Test
  void stagesPipesAndDynamicTablesComeBackTheSame() {
    assertComesBack(Design.ofSql(Designs.FILES));
  }

  @Test
  void treesDifferWhereOneOperatorDoes() {
    assertThat(trees(Design.ofSql("CREATE VIEW v AS SELECT 1 + 2;")))
        .isEqualTo(trees(Design.ofSql("create or replace view V as select 1+2;")))
        .isNotEqualTo(trees(Design.ofSql("CREATE VIEW v AS SELECT 1 - 2;")));
  }

  private static void assertComesBack(Design design) {
    Result result = Result.ofSheet(ExportKind.SQL.export(design).text());

    assertThat(result.unreadableLines()).isEmpty();
    Map<ObjectId, Object> before = trees(design);
    Map<ObjectId, Object> after = trees(result.design());
    // The script also creates the database and schemas that a workspace takes for granted.
    after
        .keySet()
        .removeIf(id ->
            !before.containsKey(id)
                && Set.of(ObjectKind.DATABASE, ObjectKind.SCHEMA).contains(id.family()));
    assertThat(after).isNotEmpty().containsExactlyInAnyOrderEntriesOf(before);
  }

  private static Map<ObjectId, Object> trees(Design design) {
    return design.objects().stream()
        .filter(object -> !object.standIn())
        .collect(toMap(DesignObject::id, object -> plain(object.definition())));
  }

  /**
   * A tree as nested lists, without places in the text, OR REPLACE, COPY GRANTS and EXECUTE
   * IMMEDIATE.
   */
  private static Object plain(Object node) {
    return switch (node) {
      case null -> "null";
      case Span _, Create.Mode _ -> "";
      case Command.ExecuteImmediate wrapper
          when wrapper.parsed() != null && wrapper.using().isEmpty() ->
          plain(wrapper.parsed());
      case Set<?> modifiers ->
          modifiers.stream().filter(each -> each != Create.Modifier.COPY_GRANTS).toList();
      case List<?> list -> list.stream().map(RoundTripTest::plain).toList();
      case Record record ->
          List.of(
              record.getClass().getSimpleName(),
              Stream.of(record.getClass().getRecordComponents())
                  .map(part -> plain(ReflectionSupport.invokeMethod(part.getAccessor(), record)))
                  .toList());
      default -> node;
    };
  }
}
