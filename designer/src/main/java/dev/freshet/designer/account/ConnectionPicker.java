package dev.freshet.designer.account;

import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Notices;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.remote.connection.Connector;
import java.io.File;
import javafx.beans.property.ObjectProperty;
import javafx.geometry.Pos;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.stage.FileChooser;

/** Chooses an entry of connections.toml, and the driver's jar. It connects to nothing. */
public final class ConnectionPicker extends HBox {
  private final ComboBox<String> names = new ComboBox<>();
  private final Connector connector;
  private final Notices notices;

  public ConnectionPicker(String id, Connector connector, WindowServices services) {
    super(8);
    this.connector = connector;
    this.notices = services.notices();
    setAlignment(Pos.CENTER_LEFT);
    names.setId(id);
    names.setAccessibleText("Connection");
    names.setPromptText("No connection");
    names.setPrefWidth(180);
    names.setTooltip(new Tooltip("The entries of " + connector.file().path()));
    notices.attempt(() -> names.getItems().setAll(connector.file().names()));
    names.getSelectionModel().selectFirst();
    getChildren()
        .addAll(
            names,
            Widgets.button(id + "-driver", "Driver…", () -> chooseDriver(services.background())));
  }

  /** It holds null while the file has no entry. */
  public ObjectProperty<String> chosen() {
    return names.valueProperty();
  }

  private void chooseDriver(Background background) {
    var chooser = new FileChooser();
    chooser.setTitle("Snowflake's JDBC driver");
    chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter("Jar files", "*.jar"));
    File jar = chooser.showOpenDialog(getScene().getWindow());
    if (jar != null) {
      background.run(
          "Loading the driver",
          () -> connector.driver().choose(jar.toPath()),
          version ->
              notices.tell(
                  "Freshet will use version "
                      + version
                      + " of the driver. Keep the file where it is."));
    }
  }
}
