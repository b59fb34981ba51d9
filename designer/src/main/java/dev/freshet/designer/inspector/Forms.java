package dev.freshet.designer.inspector;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Reference;
import dev.freshet.design.analysis.InheritedSettings;
import dev.freshet.designer.canvas.model.Frame;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.diagram.Captions;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Which fields each kind of object has. */
final class Forms {
  private static final int LONGEST_PARENTS = 14;

  private static final Setting RETRIES = Setting.TASK_AUTO_RETRY_ATTEMPTS;

  private final Document document;
  private final Overlay overlay;
  private final Consumer<ObjectId> goTo;
  private final BooleanProperty showsMore = new SimpleBooleanProperty();

  Forms(Document document, Overlay overlay, Consumer<ObjectId> goTo) {
    this.goTo = goTo;
    this.document = document;
    this.overlay = overlay;
  }

  /** What has the settings of a task's graph, if that is not the task itself. */
  static Optional<ObjectId> carrierAbove(Design design, ObjectId task) {
    return design
        .graphOf(task)
        .map(graph -> graph.carrier().id())
        .filter(carrier -> !carrier.equals(task));
  }

  Form of(DesignObject object) {
    var form = new Form(document, object.id());
    switch (object.kind()) {
      case TASK -> task(form);
      case TASK_GRAPH -> graphObject(form);
      case STREAM ->
          stream(
              form,
              object.definition() instanceof Create.ChangeStream tree
                  ? tree.sourceKind()
                  : ObjectKind.TABLE);
      case TABLE -> table(form);
      case VIEW -> form.remainingProperties(ObjectKind.VIEW);
      case STAGE -> FileForms.stage(form);
      case FILE_FORMAT -> FileForms.format(form, object, showsMore);
      case PIPE -> FileForms.pipe(form);
      case EXTERNAL_TABLE -> FileForms.externalTable(form);
      case DYNAMIC_TABLE -> {
        form.property(Setting.TARGET_LAG);
        form.property(Setting.WAREHOUSE, "required");
        form.property(Setting.REFRESH_MODE);
        form.property(Setting.INITIALIZE);
        form.more(showsMore, more -> more.remainingProperties(object.kind()));
      }
      case ALERT -> {
        schedule(form);
        form.remainingProperties(object.kind());
      }
      default -> form.remainingProperties(object.kind());
    }
    if (object.kind() != ObjectKind.TABLE) {
      form.wide(new Neighbours(form, goTo));
    }
    return form;
  }

  /** The settings of a whole graph, which its root carries. */
  Form ofGraph(ObjectId root) {
    var form = new Form(document, root);
    schedule(form);
    form.remainingProperties(ObjectKind.TASK, Setting::isForWholeGraph);
    return form;
  }

  private void graphObject(Form form) {
    schedule(form);
    condition(form);
    form.taskDefault(Setting.WAREHOUSE);
    form.property(RETRIES);
    form.more(
        showsMore,
        more -> {
          more.remainingProperties(ObjectKind.TASK_GRAPH);
          Setting.taskDefaults().stream()
              .filter(setting -> setting != Setting.WAREHOUSE && setting.caption().isPresent())
              .forEach(more::taskDefault);
          suspension(more);
        });
  }

  private static void suspension(Form form) {
    form.flag(
        "suspended",
        "Leave it suspended",
        object -> form.design().isSuspended(object.id()),
        (gestures, on) -> gestures.setSuspended(form.id(), on));
  }

  private void task(Form form) {
    Optional<ObjectId> root = carrierAbove(form.design(), form.id());
    if (root.isEmpty()) {
      schedule(form);
    } else {
      form.fact(
          "runs",
          "Runs",
          task -> {
            List<ObjectId> parents = form.design().before(task.id(), Edge.Kind.AFTER);
            if (!parents.isEmpty()) {
              // The field would cut a long name, and the canvas shows it whole.
              String names = Labels.names(parents);
              return "After "
                  + (names.length() <= LONGEST_PARENTS
                      ? names
                      : Words.count(parents.size(), "task"));
            }
            return form.design().before(task.id(), Edge.Kind.FINALIZER).isEmpty()
                ? "First, as the root"
                : "Last, as the finalizer";
          });
    }
    condition(form);
    form.property(Setting.WAREHOUSE);
    root.ifPresentOrElse(above -> inheritedRetries(form, above), () -> form.property(RETRIES));
    form.more(
        showsMore,
        more -> {
          more.remainingProperties(
              ObjectKind.TASK, setting -> root.isEmpty() || !setting.isForWholeGraph());
          if (form.design().graphObjectOf(form.id()).isEmpty()) {
            suspension(more);
          }
        });
  }

  /**
   * WHEN is edited as SQL, but the usual test of any of some streams is read more easily in words.
   */
  private static void condition(Form form) {
    var field =
        new CommitField(typed -> form.perform(gestures -> gestures.setCondition(form.id(), typed)));
    field.setPromptText("always");
    form.field("when", "Only when", field);
    form.onRefresh(task -> {
      String sql =
          task.condition()
              .map(condition -> form.design().inFile(condition.span()).text())
              .orElse("");
      List<ObjectId> streams =
          form.design().references(task.id()).stream()
              .filter(use ->
                  use.use() == Reference.Use.TEST
                      && task.condition()
                          .filter(when -> when.span().contains(use.span().start()))
                          .isPresent())
              .map(Reference::target)
              .distinct()
              .toList();
      List<String> tests = List.of(sql.split("(?i)\\s+OR\\s+", -1));
      boolean usual =
          tests.size() == streams.size()
              && tests.stream().allMatch(test -> test.matches("[\\w$]+\\('[^']*'\\)"));
      String anyOf = streams.size() == 1 ? Labels.names(streams) : "any stream";
      field.show(sql, usual ? anyOf + " has data" : sql);
    });
  }

  private void inheritedRetries(Form form, ObjectId root) {
    Hyperlink link =
        Widgets.styled(
            Widgets.link(
                "",
                "",
                () ->
                    document
                        .selection()
                        .select(Frame.idOf(form.design().graphOf(root).orElseThrow()))),
            "fact");
    form.field("graph-settings", RETRIES.caption().orElseThrow(), link);
    form.onRefresh(_ -> {
      String count = new InheritedSettings(form.design()).effective(root, RETRIES);
      link.setText(count + ", set for the graph");
    });
  }

  private void schedule(Form form) {
    var button = Widgets.styled(new Button("", new FontIcon(Feather.CHEVRON_DOWN)), "chooser");
    button.setMnemonicParsing(false);
    form.field("schedule", "Runs", button);
    form.onRefresh(task -> {
      Optional<String> schedule = task.property(Setting.SCHEDULE);
      button.setText(
          schedule
              .map(Captions::schedule)
              .orElse(task.condition().isPresent() ? "When data arrives" : "No schedule"));
      button.setOnAction(_ ->
          ScheduleBuilder.open(
              overlay,
              button,
              schedule,
              chosen ->
                  form.perform(gestures ->
                      chosen
                          .map(text ->
                              gestures.setProperty(
                                  task.id(), "SCHEDULE", Identifiers.literal(text)))
                          .orElseGet(() -> gestures.unsetProperty(task.id(), "SCHEDULE")))));
    });
  }

  /** What, beside an object's kind, decides which fields it has. */
  static String variantOf(DesignObject object) {
    return object.definition() instanceof Create.ChangeStream stream
        ? stream.sourceKind().name()
        : object.property(Setting.TYPE).orElse("").toUpperCase(Locale.ROOT);
  }

  private static void stream(Form form, ObjectKind sourceKind) {
    form.fact(
        "source",
        "Tracks",
        stream -> {
          List<ObjectId> sources = form.design().before(stream.id(), Edge.Kind.SOURCE);
          return sources.isEmpty() ? "Nothing yet: connect a table" : Labels.names(sources);
        });
    form.fact(
        "stale-after",
        "Stale if not consumed for",
        stream -> {
          OptionalInt days = new InheritedSettings(form.design()).daysUntilStale(stream.id());
          return days.isPresent()
              ? Widgets.count(days.getAsInt(), "day")
              : "As long as its tables allow";
        });
    if (sourceKind == ObjectKind.TABLE || sourceKind == ObjectKind.VIEW) {
      form.property(Setting.APPEND_ONLY);
    }
    if (sourceKind != ObjectKind.STAGE) {
      form.property(Setting.SHOW_INITIAL_ROWS);
    }
    form.property(Setting.COMMENT);
  }

  private void table(Form form) {
    // Below a long list of columns they would be out of sight.
    form.wide(new Neighbours(form, goTo));
    form.wide(new ColumnGrid(form, overlay));
    form.more(showsMore, more -> more.remainingProperties(ObjectKind.TABLE));
  }
}
