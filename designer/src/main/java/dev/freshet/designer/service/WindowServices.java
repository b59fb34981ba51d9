package dev.freshet.designer.service;

import dev.freshet.designer.welcome.UserSettings;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Notices;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.themes.Colours;
import javafx.beans.value.ObservableValue;

/** What lasts as long as the window does, whichever workspace is open in it. */
public record WindowServices(
    Overlay overlay,
    Notices notices,
    Background background,
    UserSettings settings,
    ObservableValue<Colours> colours) {

  /** The same, but with colours that let go of their listeners once a workspace is closed. */
  public WindowServices during(ObservableValue<Boolean> open) {
    return new WindowServices(overlay, notices, background, settings, colours.when(open));
  }
}
