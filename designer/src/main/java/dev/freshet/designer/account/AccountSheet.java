package dev.freshet.designer.account;

import dev.freshet.datafile.table.UserTable;
import dev.freshet.design.Design;
import dev.freshet.designer.command.Command;
import dev.freshet.designer.command.MenuName;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.editor.SqlEditor;
import dev.freshet.designer.service.WindowServices;
import dev.freshet.designer.shell.Workbench;
import dev.freshet.designer.simulation.SimulationController;
import dev.freshet.designer.widget.Background;
import dev.freshet.designer.widget.Callouts;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.LikelyCredentials;
import dev.freshet.export.ExportRefusal;
import dev.freshet.remote.connection.Connector;
import dev.freshet.remote.deploy.DeploymentPlan;
import dev.freshet.remote.history.RealHistory;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;
import java.io.File;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;

/** Compares the design with the user's account, deploys to it, and fetches its history. */
public final class AccountSheet {
  private final Workbench workbench;
  private final WindowServices services;
  private final Connector connector;
  private final SimulationController simulations;
  private final ConnectionPicker picker;
  private final CheckBox allowLoss = new CheckBox("Allow changes that lose data");
  private final CheckBox prune = new CheckBox("Drop what only the account has");
  private final Callouts messages = new Callouts("account-messages");
  private final SqlEditor text = Widgets.styled(new SqlEditor("account-text"), "boxed");
  private final BooleanProperty busy = new SimpleBooleanProperty();
  private final Button deploy = Widgets.button("account-deploy", "Deploy", () -> {}, "accent");
  private final Button stop = Widgets.button("account-stop", "Stop", this::stop);
  private final VBox content;
  private volatile Runnable canceller = () -> {};
  private volatile boolean stopping;

  private AccountSheet(Workbench workbench, Connector connector, SimulationController simulations) {
    this.workbench = workbench;
    this.services = workbench.services();
    this.connector = connector;
    this.simulations = simulations;
    picker = new ConnectionPicker("account-connection", connector, services);
    allowLoss.setId("account-allow-loss");
    prune.setId("account-prune");
    HBox connected =
        Widgets.row(
            Widgets.button("account-compare", "Compare", () -> start("Comparing", work()::compare)),
            Widgets.button("account-rehearse", "Rehearse a deployment", this::rehearse),
            Widgets.button(
                "account-history", "Fetch history", () -> storeHistory(work()::history)));
    connected.disableProperty().bind(picker.chosen().isNull());
    var controls =
        new VBox(
            10,
            Widgets.row(
                Widgets.label("Connection", "muted"),
                picker,
                Widgets.spacer(),
                connected,
                Widgets.button("account-history-file", "History file…", this::chooseHistory)),
            Widgets.row(Widgets.spacer(), allowLoss, prune));
    controls.disableProperty().bind(busy);
    text.area().setEditable(false);
    VBox.setVgrow(text, Priority.ALWAYS);
    content = new VBox(10, controls, messages, text);
    busy.subscribe(now -> Widgets.show(stop, now));
    Stream.of(picker.chosen(), allowLoss.selectedProperty(), prune.selectedProperty())
        .forEach(choice -> choice.subscribe(this::invite));
  }

  public static void addTo(
      Workbench workbench, Connector connector, SimulationController simulations) {
    // A sheet that was closed during its work comes back with its progress.
    var open = new AtomicReference<AccountSheet>();
    workbench
        .commands()
        .add(
            MenuName.FILE,
            new Command(
                "account",
                "Your account…",
                () ->
                    open.updateAndGet(last ->
                            last != null && last.busy.get()
                                ? last
                                : new AccountSheet(workbench, connector, simulations))
                        .open()));
  }

  private void open() {
    Overlay overlay = services.overlay();
    content.setPrefSize(
        Math.min(1000, overlay.getWidth() - 120), Math.min(720, overlay.getHeight() - 190));
    overlay.showSheet("account-sheet", "Your account", content, stop, deploy);
    if (!busy.get()) {
      invite();
    }
  }

  private void invite() {
    show(
        new AccountWork.Finding(
            picker.chosen().get() == null
                ? "Describe your account in "
                    + connector.file().path()
                    + ", as for Snowflake's own tools."
                : "Freshet connects only when you ask. Comparing, rehearsing and fetching history"
                    + " only read.",
            "plain",
            List.of(),
            "",
            null));
  }

  private AccountWork work() {
    return new AccountWork(
        connector,
        picker.chosen().get(),
        workbench.document().workspace().root(),
        workbench.document().current());
  }

  private void rehearse() {
    AccountWork work = work();
    var choices = new DeploymentPlan.Choices(allowLoss.isSelected(), prune.isSelected(), null);
    start("Rehearsing", () -> work.rehearse(choices, plan -> stopBy(plan::cancel)));
  }

  private void deploy(AccountWork work, AccountWork.Offer offer) {
    start(
        "Deploying",
        () -> {
          AccountWork.Finding finding =
              work.deploy(
                  offer,
                  script -> stopBy(script::cancel),
                  (number, of, summary) ->
                      Platform.runLater(
                          () -> say("Statement " + number + " of " + of + ": " + summary)));
          Platform.runLater(() -> {
            if (content.getScene() == null) {
              services.notices().tell(finding.headline() + " " + String.join(" ", finding.notes()));
            }
          });
          return finding;
        });
  }

  private void chooseHistory() {
    var chooser = new FileChooser();
    chooser.setTitle("A file that was exported from TASK_HISTORY");
    File file = chooser.showOpenDialog(content.getScene().getWindow());
    Design design = workbench.document().current();
    if (file != null) {
      storeHistory(() ->
          new RealHistory(
              design, UserTable.read(file.toPath(), RealHistory.ANCHOR), file.getName()));
    }
  }

  private void storeHistory(Supplier<RealHistory> source) {
    RunStore store = RunStore.in(workbench.document().workspace().root());
    start(
        "Reading the history",
        () -> {
          RealHistory history = source.get();
          StoredRun run = history.storeIn(store);
          Platform.runLater(() -> {
            if (content.getScene() != null && history.notes().isEmpty()) {
              services.overlay().close();
            }
            simulations.showNewest();
          });
          return new AccountWork.Finding(
              "Stored as run " + run.number() + ", which the timeline now shows.",
              "passed",
              history.notes(),
              "",
              null);
        });
  }

  private void start(String doing, Supplier<AccountWork.Finding> work) {
    busy.set(true);
    stopping = false;
    Widgets.show(deploy, false);
    say(doing + "…");
    canceller = () -> {};
    Background.Job job = services.background().run(doing, () -> explained(work), this::show);
    job.whenOver(() -> busy.set(false));
  }

  /** Stop may have been asked for while the work was still connecting. */
  private void stopBy(Runnable cancel) {
    canceller = cancel;
    if (stopping) {
      cancel.run();
    }
  }

  private void stop() {
    stopping = true;
    say("Stopping…");
    // Cancelling a statement waits for the account.
    services
        .background()
        .run(
            "Stopping",
            () -> {
              canceller.run();
              return true;
            },
            _ -> {});
  }

  private static AccountWork.Finding explained(Supplier<AccountWork.Finding> work) {
    try {
      return work.get();
    } catch (InputException refusal) {
      return AccountWork.Finding.problem(String.valueOf(refusal.getMessage()), List.of());
    } catch (ExportRefusal refusal) {
      return AccountWork.Finding.problem(
          "This design cannot be deployed.",
          refusal.reasons().stream()
              .map(reason -> reason.span() + ": " + Labels.problem(reason))
              .toList());
    } catch (CancellationException _) {
      return new AccountWork.Finding("Stopped.", "plain", List.of(), "", null);
    }
  }

  private void say(String progress) {
    messages.clear();
    messages.add(progress, "plain");
  }

  private void show(AccountWork.Finding finding) {
    messages.clear();
    messages.add(finding.headline(), finding.style());
    finding.notes().forEach(note -> messages.add(note, "warning"));
    AccountWork.Offer offer = finding.next();
    text.isSql().set(offer != null || finding.text().startsWith("--"));
    text.load(LikelyCredentials.hide(finding.text()));
    Widgets.show(deploy, offer != null);
    if (offer != null) {
      AccountWork work = work();
      deploy.setText("Deploy to " + offer.identity().account());
      deploy.setOnAction(_ -> deploy(work, offer));
    }
  }
}
