package dev.freshet.catalog.setting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.Account;
import dev.freshet.account.session.Session;
import dev.freshet.design.Design;
import dev.freshet.export.LiveAccount;
import dev.freshet.export.migration.Migration;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each property of a task has one declaration, from which all of this follows. */
class SettingTest {
  static Stream<Setting> taskSettings() {
    return Setting.of(ObjectKind.TASK).stream().filter(setting -> setting != Setting.FINALIZE);
  }

  /** A value that the setting takes and that is not its default, as SQL writes it. */
  private static String sample(Setting setting) {
    return switch (setting) {
      case SCHEDULE, TARGET_COMPLETION_INTERVAL -> "'7 MINUTE'";
      case CONFIG -> "'{\"a\": 1}'";
      case WAREHOUSE -> "OTHER_WH";
      case OVERLAP_POLICY -> "ALLOW_ALL_OVERLAP";
      case LOG_LEVEL -> "'INFO'";
      default ->
          switch (setting.type()) {
            case BOOLEAN -> "TRUE";
            case NUMBER -> "17";
            case NAME -> "NOTICES";
            case SIZE -> "SMALL";
            case ZONE -> "'Europe/Oslo'";
            default -> "'some text'";
          };
    };
  }

  private static String design(String property) {
    return """
    CREATE WAREHOUSE other_wh;
    CREATE NOTIFICATION INTEGRATION notices TYPE = QUEUE;
    CREATE TASK t %s AS SELECT 1;
    """
        .formatted(property);
  }

  @ParameterizedTest
  @MethodSource("taskSettings")
  void itIsTakenAndShown(Setting setting) {
    try (Account account = Account.create()) {
      Session session = account.connect();
      session.execute(design(setting + " = " + sample(setting)));
      session.execute(
          setting.isParameter()
              ? "SHOW PARAMETERS LIKE '" + setting + "' IN TASK t"
              : "SHOW TASKS");
      String column = setting.isParameter() ? "value" : setting.name().toLowerCase(Locale.ROOT);

      assertThat(
              session
                  .execute("SELECT \"" + column + "\" FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))")
                  .rows())
          .singleElement()
          .satisfies(row ->
              assertThat((String) row[0]).isEqualToIgnoringCase(sample(setting).replace("'", "")));
    }
  }

  @ParameterizedTest
  @MethodSource("taskSettings")
  void itIsMigrated(Setting setting) {
    String property = setting + " = " + sample(setting);
    try (var migrated = LiveAccount.deploying(design(""));
        var fresh = LiveAccount.deploying(design(property))) {
      migrated.run(
          Migration.between(Design.ofSql(design("")), Design.ofSql(design(property)), false)
              .text());

      assertThat(migrated.rows("SELECT GET_DDL('TASK', 't')"))
          .contains(setting.name())
          .isEqualTo(fresh.rows("SELECT GET_DDL('TASK', 't')"));
    }
  }

  @Test
  void aParameterComesFromTheNearestContainerAndAPropertyFromNone() {
    Function<String, Optional<String>> container =
        name -> Optional.of(name.substring(1)).filter(rest -> !rest.isEmpty());
    Function<String, Optional<String>> own =
        name -> Optional.of(name).filter(some -> some.length() < 3);

    assertThat(Setting.LOCK_TIMEOUT.nearest("abcd", container, own)).contains("cd");
    assertThat(Setting.COMMENT.nearest("abcd", container, own)).isEmpty();
  }
}
