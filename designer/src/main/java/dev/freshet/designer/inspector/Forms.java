package dev.freshet.designer.inspector;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Parameters;
import dev.freshet.design.TaskGraph;
import dev.freshet.designer.canvas.model.Frame;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Overlay;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.export.diagram.Captions;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Which fields each kind of object has. */
final class Forms {
  private static final Setting RETRIES =
      Setting.number("TASK_AUTO_RETRY_ATTEMPTS", "Retries after a failure");
  private static final List<Setting> OTHER_GRAPH_SETTINGS =
      List.of(
          Setting.number("SUSPEND_TASK_AFTER_NUM_FAILURES", "Suspend after failed runs"),
          new Setting("OVERLAP_POLICY", "Overlap policy", Setting.Type.NAME, "NO_OVERLAP"),
          new Setting("CONFIG", "Config (JSON)", Setting.Type.TEXT, "none"),
          new Setting("ERROR_INTEGRATION", "Notify on error", Setting.Type.NAME, "no integration"),
          new Setting(
              "SUCCESS_INTEGRATION", "Notify on success", Setting.Type.NAME, "no integration"));
  private static final List<Setting> OTHER_TASK_SETTINGS =
      List.of(
          Setting.number("USER_TASK_TIMEOUT_MS", "Timeout (ms)"),
          Setting.number(
              "USER_TASK_MINIMUM_TRIGGER_INTERVAL_IN_SECONDS", "Least trigger interval (s)"),
          new Setting(
              "USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE",
              "Serverless: first size",
              Setting.Type.NAME,
              ""),
          new Setting(
              "TARGET_COMPLETION_INTERVAL",
              "Serverless: finish within",
              Setting.Type.TEXT,
              "no target"),
          new Setting(
              "SERVERLESS_TASK_MIN_STATEMENT_SIZE",
              "Serverless: least size",
              Setting.Type.NAME,
              ""),
          new Setting(
              "SERVERLESS_TASK_MAX_STATEMENT_SIZE", "Serverless: most size", Setting.Type.NAME, ""),
          Setting.number("STATEMENT_TIMEOUT_IN_SECONDS", "Statement timeout (s)"),
          Setting.number("LOCK_TIMEOUT", "Wait for a lock (s)"),
          new Setting("TIMEZONE", "Time zone of the body", Setting.Type.TEXT, ""),
          new Setting("QUERY_TAG", "Query tag", Setting.Type.TEXT, "none"),
          new Setting("LOG_LEVEL", "Log level", Setting.Type.TEXT, "OFF"),
          Setting.COMMENT);
  private static final List<Setting> RETENTION_SETTINGS =
      List.of(
          Setting.number("DATA_RETENTION_TIME_IN_DAYS", "Keep history for (days)"),
          Setting.number("MAX_DATA_EXTENSION_TIME_IN_DAYS", "Longer for streams (days)"),
          Setting.COMMENT);
  private static final List<Setting> WAREHOUSE_SETTINGS =
      List.of(
          new Setting("WAREHOUSE_SIZE", "Size", Setting.Type.NAME, "XSMALL"),
          new Setting("AUTO_SUSPEND", "Suspend when idle for (s)", Setting.Type.NUMBER, "600"),
          new Setting("AUTO_RESUME", "Resume for work", Setting.Type.NAME, "TRUE"),
          new Setting("INITIALLY_SUSPENDED", "Start suspended", Setting.Type.NAME, "FALSE"),
          new Setting("MIN_CLUSTER_COUNT", "Least clusters", Setting.Type.NUMBER, "1"),
          new Setting("MAX_CLUSTER_COUNT", "Most clusters", Setting.Type.NUMBER, "1"),
          new Setting("GENERATION", "Generation", Setting.Type.TEXT, "2"),
          Setting.COMMENT);
  private static final Setting WAREHOUSE =
      new Setting("WAREHOUSE", "Warehouse", Setting.Type.NAME, "serverless");

  private static final List<Setting> DYNAMIC_SETTINGS =
      List.of(
          new Setting("TARGET_LAG", "Lag, or DOWNSTREAM", Setting.Type.LAG, "required"),
          new Setting("WAREHOUSE", "Warehouse", Setting.Type.NAME, "required"),
          new Setting("REFRESH_MODE", "Refresh mode", Setting.Type.NAME, "AUTO"),
          new Setting("INITIALIZE", "First refresh", Setting.Type.NAME, "ON_CREATE"));

  private final Document document;
  private final Overlay overlay;
  private final BooleanProperty showsMore = new SimpleBooleanProperty();

  Forms(Document document, Overlay overlay) {
    this.document = document;
    this.overlay = overlay;
  }

  /** The root of the graph in which a task follows another. */
  static Optional<ObjectId> rootAbove(Design design, ObjectId task) {
    return design.graphOf(task).map(TaskGraph::root).filter(root -> !root.equals(task));
  }

  Form of(DesignObject object) {
    var form = new Form(document, object.id());
    switch (object.kind()) {
      case TASK -> task(form);
      case STREAM ->
          stream(
              form,
              object.definition() instanceof Create.ChangeStream tree
                  ? tree.sourceKind()
                  : ObjectKind.TABLE);
      case TABLE -> table(form);
      case VIEW -> {
        form.property(Setting.COMMENT);
        form.flag("CHANGE_TRACKING", "Track changes");
      }
      case STAGE -> FileForms.stage(form);
      case FILE_FORMAT -> FileForms.format(form, object, showsMore);
      case PIPE -> FileForms.pipe(form);
      case EXTERNAL_TABLE -> FileForms.externalTable(form);
      case DYNAMIC_TABLE -> {
        DYNAMIC_SETTINGS.forEach(form::property);
        form.more(showsMore, more -> RETENTION_SETTINGS.forEach(more::property));
      }
      case ALERT -> {
        schedule(form);
        Stream.of(
                WAREHOUSE,
                Setting.number("SUSPEND_ALERT_AFTER_NUM_FAILURES", "Suspend after failed checks"),
                Setting.COMMENT)
            .forEach(form::property);
      }
      case WAREHOUSE -> WAREHOUSE_SETTINGS.forEach(form::property);
      case SCHEMA, DATABASE -> RETENTION_SETTINGS.forEach(form::property);
      default -> form.property(Setting.COMMENT);
    }
    return form;
  }

  /** The settings of a whole graph, which its root carries. */
  Form ofGraph(ObjectId root) {
    var form = new Form(document, root);
    schedule(form);
    form.property(RETRIES);
    OTHER_GRAPH_SETTINGS.forEach(form::property);
    return form;
  }

  private void task(Form form) {
    Optional<ObjectId> root = rootAbove(form.design(), form.id());
    if (root.isEmpty()) {
      schedule(form);
    } else {
      form.fact(
          "runs",
          "Runs",
          task -> {
            List<ObjectId> parents = form.design().before(task.id(), Edge.Kind.AFTER);
            return parents.isEmpty() ? "Last, as the finalizer" : "After " + Labels.names(parents);
          });
    }
    condition(form);
    form.property(WAREHOUSE);
    root.ifPresentOrElse(above -> inheritedRetries(form, above), () -> form.property(RETRIES));
    form.more(
        showsMore,
        more -> {
          if (root.isEmpty()) {
            OTHER_GRAPH_SETTINGS.forEach(more::property);
          }
          OTHER_TASK_SETTINGS.forEach(more::property);
          more.flag(
              "suspended",
              "Leave it suspended",
              task -> form.design().isSuspended(task.id()),
              (gestures, on) -> gestures.setSuspended(form.id(), on));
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
      List<ObjectId> streams = form.design().before(task.id(), Edge.Kind.TRIGGER);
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
            Widgets.link("", "", () -> document.selection().select(Frame.GRAPH_OF + root.key())),
            "fact");
    form.field("graph-settings", RETRIES.caption(), link);
    form.onRefresh(_ -> {
      String count =
          form.design()
              .find(root)
              .flatMap(task -> task.property(RETRIES.name()))
              .or(() -> new Parameters(form.design()).inherited(root, RETRIES.name()))
              .orElse("");
      link.setText(count + ", set for the graph");
    });
  }

  private void schedule(Form form) {
    var button = Widgets.styled(new Button("", new FontIcon(Feather.CHEVRON_DOWN)), "chooser");
    button.setMnemonicParsing(false);
    form.field("schedule", "Runs", button);
    form.onRefresh(task -> {
      Optional<String> schedule = task.property("SCHEDULE");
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
        : object.property("TYPE").orElse("").toUpperCase(Locale.ROOT);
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
          OptionalInt days = new Parameters(form.design()).daysUntilStale(stream.id());
          return days.isPresent()
              ? Widgets.count(days.getAsInt(), "day")
              : "As long as its tables allow";
        });
    if (sourceKind == ObjectKind.TABLE || sourceKind == ObjectKind.VIEW) {
      form.flag("APPEND_ONLY", "Inserts only");
    }
    if (sourceKind != ObjectKind.STAGE) {
      form.flag("SHOW_INITIAL_ROWS", "Existing rows first");
    }
    form.property(Setting.COMMENT);
  }

  private void table(Form form) {
    form.wide(new ColumnGrid(form));
    form.more(
        showsMore,
        more -> {
          RETENTION_SETTINGS.forEach(more::property);
          more.flag("CHANGE_TRACKING", "Track changes");
        });
  }
}
