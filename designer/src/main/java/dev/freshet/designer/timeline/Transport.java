package dev.freshet.designer.timeline;

import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.Commands;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.timeline.model.Player;
import dev.freshet.designer.timeline.model.RunClock;
import dev.freshet.designer.timeline.model.TimelineModel;
import dev.freshet.designer.widget.Widgets;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Separator;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The playback commands, which move the playhead and the view, and their controls. */
public final class Transport {
  private final TimelineModel model;
  private final Player player;
  private final Node scope;
  private final ObservableValue<Boolean> hasRun;
  private final Command back;
  private final Command play;
  private final Command forward;
  private final Command nextFailure;
  private final Command zoomIn;
  private final Command zoomOut;
  private final Command fit;

  /** The keys work while the focus is within {@code scope}. */
  public Transport(TimelineModel model, Player player, Node scope) {
    this.model = model;
    this.player = player;
    this.scope = scope;
    hasRun = model.recording().map(Optional::isPresent);
    back = command("step-back", "Step back", KeyCode.LEFT, () -> model.step(-1));
    play =
        command("play", "Play", KeyCode.SPACE, player::toggle)
            .titled(player.playing().map(on -> on ? "Pause the run" : "Play the run"));
    forward = command("step-forward", "Step forward", KeyCode.RIGHT, () -> model.step(1));
    nextFailure =
        command("next-failure", "Go to the next failure", KeyCode.N, model::pickNextFailure)
            .enabledWhen(
                model
                    .recording()
                    .map(shown ->
                        shown.stream()
                            .flatMap(run -> run.timeline().history().taskRuns().stream())
                            .anyMatch(attempt -> attempt.state().isError())));
    zoomIn = command("timeline-zoom-in", "Zoom the timeline in", KeyCode.W, () -> model.zoom(1));
    zoomOut =
        command("timeline-zoom-out", "Zoom the timeline out", KeyCode.S, () -> model.zoom(-1));
    fit = command("timeline-fit", "Show the whole run", KeyCode.DIGIT1, model::fit);
  }

  public void addTo(Commands commands) {
    commands.addSubmenu(
        MenuName.RUN,
        "Playback",
        play,
        back,
        forward,
        nextFailure,
        command(
            "previous-attempt",
            "Go to the previous attempt",
            KeyCode.COMMA,
            () -> model.pickAlongLane(-1)),
        command(
            "next-attempt",
            "Go to the next attempt",
            KeyCode.PERIOD,
            () -> model.pickAlongLane(1)));
    commands.addSubmenu(
        MenuName.VIEW,
        "Timeline zoom",
        zoomIn,
        zoomOut,
        fit,
        command("timeline-earlier", "Pan the timeline left", KeyCode.A, () -> model.pan(-1)),
        command("timeline-later", "Pan the timeline right", KeyCode.D, () -> model.pan(1)),
        command(
                "timeline-frame",
                "Zoom to the picked attempt or the range",
                KeyCode.F,
                model::frame)
            .enabledWhen(
                Bindings.createBooleanBinding(
                    () ->
                        model.picked().getValue().isPresent()
                            || model.range().getValue().isPresent(),
                    model.picked(),
                    model.range())));
  }

  private Command command(String id, String title, KeyCode key, Runnable action) {
    return new Command(id, title, action).key(key).within(scope).enabledWhen(hasRun);
  }

  /** New controls for the timeline's own tab. */
  public Node withZoom(Node more) {
    HBox row =
        controls(
            zoomOut.button(Feather.ZOOM_OUT),
            zoomIn.button(Feather.ZOOM_IN),
            fit.button(Feather.MAXIMIZE));
    // After a click on one of them, the timeline's keys should work.
    row.lookupAll(".button").forEach(button -> button.setOnMouseClicked(_ -> scope.requestFocus()));
    row.getChildren().add(row.getChildren().size() - 1, more);
    return row;
  }

  /** New controls for a tab that shows no ruler to drag. */
  public Node withSlider() {
    var slider = Widgets.styled(new Slider(0, 1, 1), "small");
    slider.setId("scrubber");
    slider.setAccessibleText("Playhead");
    slider.setBlockIncrement(0.01);
    Runnable follow = () -> slider.setValue(share());
    model.playhead().subscribe(follow);
    model.recording().subscribe(follow);
    slider
        .valueProperty()
        .subscribe((_, wanted) -> {
          if (Double.compare(wanted.doubleValue(), share()) != 0) {
            model.goTo(
                model.whole().from() + Math.round(wanted.doubleValue() * model.whole().length()));
          }
        });
    return controls(slider);
  }

  private double share() {
    return (model.playhead().getValue() - model.whole().from()) / (double) model.whole().length();
  }

  private HBox controls(Node... leading) {
    Button playButton = play.button(Feather.PLAY);
    player
        .playing()
        .subscribe(on -> playButton.setGraphic(new FontIcon(on ? Feather.PAUSE : Feather.PLAY)));
    Label position = Widgets.label("", "position");
    position.setId("position");
    Runnable showPosition =
        () ->
            position.setText(
                RunClock.length(model.playhead().getValue() - model.whole().from())
                    + " of "
                    + RunClock.length(model.whole().length()));
    model.playhead().subscribe(showPosition);
    model.recording().subscribe(showPosition);
    HBox row = Widgets.styled(Widgets.row(leading), "transport");
    row.getChildren()
        .addAll(
            new Separator(Orientation.VERTICAL),
            back.button(Feather.SKIP_BACK),
            playButton,
            forward.button(Feather.SKIP_FORWARD),
            speeds(),
            Widgets.styled(nextFailure.button("Next failure"), "flat"),
            position);
    row.visibleProperty().bind(hasRun);
    return row;
  }

  private Node speeds() {
    var menu = Widgets.styled(new MenuButton(), "flat");
    menu.setAccessibleText("Speed of play");
    menu.setMinWidth(Region.USE_PREF_SIZE);
    menu.textProperty().bind(player.speed().map(Transport::speed));
    Player.SPEEDS.forEach(times ->
        menu.getItems()
            .add(
                new Command("speed-" + times, speed(times), () -> player.speed().set(times))
                    .menuItem()));
    return menu;
  }

  private static String speed(int times) {
    return String.format(Locale.ROOT, "%,d×", times);
  }
}
