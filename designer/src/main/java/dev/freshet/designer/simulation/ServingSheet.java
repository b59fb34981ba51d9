package dev.freshet.designer.simulation;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.server.Server;
import dev.freshet.server.ServerSettings;
import java.time.Duration;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Starts a server, and then says how to connect to it. */
final class ServingSheet extends VBox {
  private static final double WIDTH = 560;

  private final Serving serving;
  private final WindowServices services;
  private final TextField port = input("serve-port", String.valueOf(ServerSettings.USUAL_PORT));
  private final TextField speed = input("serve-speed", "0");
  private final Label problem = Widgets.paragraph("", "callout", "error");

  private ServingSheet(Serving serving, WindowServices services) {
    super(10);
    this.serving = serving;
    this.services = services;
    setPrefWidth(WIDTH);
    problem.setId("serve-problem");
    port.setOnAction(_ -> start());
    speed.setOnAction(_ -> start());
  }

  static void show(Serving serving, WindowServices services) {
    var sheet = new ServingSheet(serving, services);
    Button toggle =
        Widgets.button(
            "serve-toggle",
            "",
            () -> serving.open().getValue().ifPresentOrElse(_ -> serving.stop(), sheet::start),
            "accent");
    ObservableValue<Boolean> onShow = sheet.sceneProperty().isNotNull();
    toggle.disableProperty().bind(serving.changing().when(onShow));
    services.overlay().showSheet("serving-sheet", "Serve to clients", sheet, toggle);
    serving
        .open()
        .when(onShow)
        .subscribe(open -> {
          toggle.setText(open.isPresent() ? "Stop serving" : "Serve");
          open.ifPresentOrElse(sheet::showAddress, sheet::showForm);
        });
  }

  private void showForm() {
    say("");
    getChildren()
        .setAll(
            Widgets.paragraph(
                "Snowflake's drivers on this machine can then connect to the design, deployed under"
                    + " the scenario "
                    + serving.scenario()
                    + ". The canvas and the timeline follow what they do.",
                "muted"),
            Widgets.row(field("Port", port), field("Virtual seconds in each real one", speed)),
            Widgets.paragraph(
                "With 0, time stands still until a client calls SYSTEM$WAIT or you let it pass.",
                "small"),
            problem);
  }

  private void start() {
    Integer number = Ints.tryParse(port.getText().strip());
    Double rate = Doubles.tryParse(speed.getText().strip());
    if (number == null || rate == null) {
      say(number == null ? "The port must be a whole number." : "The speed must be a number.");
    } else if (!serving.changing().getValue()) {
      say("");
      serving.start(number, rate, this::say);
    }
  }

  private void say(String words) {
    problem.setText(words);
    Widgets.show(problem, !words.isEmpty());
    if (getScene() == null && !words.isEmpty()) {
      services.notices().refuse(words);
    }
  }

  private void showAddress(Serving.Open open) {
    Server server = open.server();
    getChildren()
        .setAll(
            Widgets.paragraph(
                "Connect with any user name. Start clients with"
                    + " SNOWFLAKE_DISABLE_PLATFORM_DETECTION=true, or their drivers probe cloud"
                    + " addresses. Edits to the design apply the next time that you serve.",
                "muted"),
            copyable("serve-url", "JDBC URL", new TextField(server.jdbcUrl())),
            copyable("serve-password", "Password", withText(new PasswordField(), open.password())),
            Widgets.link(
                "copy-connection",
                "Copy an entry for connections.toml",
                () -> copy(server.connectionEntry("freshet"))),
            Widgets.heading("Time"),
            Widgets.row(
                advance(server, "minute", Duration.ofMinutes(1)),
                advance(server, "hour", Duration.ofHours(1)),
                advance(server, "day", Duration.ofDays(1)),
                Widgets.spacer(),
                Widgets.link(
                    "follow-served",
                    "Show on the timeline",
                    () -> {
                      services.overlay().close();
                      serving.followAgain();
                    })));
  }

  private static Button advance(Server server, String unit, Duration length) {
    return Widgets.button("advance-" + unit, "+ 1 " + unit, () -> server.advance(length));
  }

  private Node copyable(String id, String caption, TextField text) {
    text.setId(id);
    text.setEditable(false);
    text.setAccessibleText(caption);
    HBox.setHgrow(text, Priority.ALWAYS);
    return new VBox(
        3,
        Widgets.label(caption, "caption"),
        Widgets.row(text, Widgets.button("copy-" + id, "Copy", () -> copy(text.getText()))));
  }

  private void copy(String text) {
    Widgets.copyToClipboard(text);
    services.notices().tell("Copied.");
  }

  private static TextField withText(TextField field, String text) {
    field.setText(text);
    return field;
  }

  private static TextField input(String id, String text) {
    var input = new TextField(text);
    input.setId(id);
    return input;
  }

  private static Node field(String caption, TextField input) {
    Label label = Widgets.label(caption, "caption");
    label.setLabelFor(input);
    return new VBox(3, label, input);
  }
}
