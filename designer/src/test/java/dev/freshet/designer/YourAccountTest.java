package dev.freshet.designer;

import static javafx.scene.input.KeyCode.I;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.AccountSettings;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.connection.Connector;
import dev.freshet.remote.connection.DriverJar;
import dev.freshet.server.Server;
import dev.freshet.server.ServerSettings;
import dev.freshet.store.user.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The window and Snowflake's own driver, against a served account. */
class YourAccountTest {
  @RegisterExtension final Driver app = new Driver();
  private Server server;
  private AccountSession account;

  @BeforeEach
  void serve() throws IOException {
    server =
        Server.ofEmptyAccount(
            new ServerSettings(0, "word", 0, Throwable::printStackTrace), AccountSettings.DEFAULT);
    Path file =
        Files.writeString(
            app.connections().path(),
            "[own]\nhost = '127.0.0.1'\nport = %d\nprotocol = 'http'\naccount = 'local'\nuser = 'me'\npassword = 'word'\ndisableOCSPChecks = true\n"
                .formatted(server.port()));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    account =
        new Connector(app.connections(), new DriverJar(UserFolders.under(file.getParent())))
            .open("own");
    run(
        "CREATE TABLE orders (id INT)",
        "CREATE TABLE ledger (id INT)",
        "CREATE STREAM news ON TABLE orders",
        "CREATE TASK post WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' AS INSERT INTO ledger (id)"
            + " SELECT id FROM news",
        "ALTER TASK post RESUME");
  }

  @AfterEach
  void stopServing() {
    account.close();
    server.close();
  }

  private void awaitWords(String words) {
    app.await(() ->
        !app.robot()
            .lookup((Node node) ->
                node instanceof Labeled label && String.valueOf(label.getText()).contains(words))
            .queryAll()
            .isEmpty());
  }

  private void run(String... statements) {
    Stream.of(statements).forEach(account::require);
  }

  @Test
  void anAccountIsImportedComparedMendedAndItsFailureReproduced() {
    app.press(SHORTCUT, I).click("#import-schema").write("demo.public").click("#import-account");
    awaitWords("2 tables, 1 stream and 1 task");
    app.click("#import-new");
    app.await(() -> app.window().workbench().isPresent());
    assertThat(app.cards()).contains("orders", "news", "post", "ledger");

    run(
        "CALL SYSTEM$WAIT(16, 'MINUTES')",
        "DROP TABLE ledger",
        "INSERT INTO orders VALUES (7)",
        "CALL SYSTEM$WAIT(10, 'MINUTES')",
        "ALTER TASK post SET SCHEDULE = '9 MINUTES'");
    app.command("Your account").click("#account-compare");
    awaitWords("2 objects differ.");
    assertThat(app.text("#account-text"))
        .contains(
            "SCHEDULE is 5 minutes in the design, and 9 minutes in the account",
            "The account does not have it.");

    app.click("#account-rehearse");
    awaitWords("Deploy to FRESHET-FRESHET");
    app.click("#account-deploy");
    awaitWords("Deployed to the account");
    run("CALL SYSTEM$WAIT(6, 'MINUTES')");
    assertThat(account.require("SELECT id FROM ledger"))
        .extracting(row -> row.text("id"))
        .containsExactly("7");

    app.click("#account-history");
    awaitWords("This is real history, from the connection own.");
    assertThat(app.text("#run-summary")).contains("real").doesNotContain("simulated");
    app.command("Go to the next failure");
    app.click("#attempt-reproduce");
    app.await(() -> app.text("#run-summary").contains("real-failure-of-post"));
    assertThat(app.text("#run-summary")).contains("failed attempt").doesNotContain("no failed");
  }
}
