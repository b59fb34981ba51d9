package dev.freshet.designer.inspector;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.FileFormats;
import dev.freshet.designer.document.Labels;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.BooleanProperty;

/** The fields of stages, file formats, pipes and external tables. */
final class FileForms {
  private static final List<Setting> CSV_SETTINGS =
      List.of(
          new Setting("FIELD_DELIMITER", "Between fields", Setting.Type.TEXT, ","),
          new Setting("SKIP_HEADER", "Lines to skip", Setting.Type.NUMBER, "0"),
          new Setting(
              "FIELD_OPTIONALLY_ENCLOSED_BY", "Quote round fields", Setting.Type.TEXT, "none"));
  private static final List<Setting> OTHER_FORMAT_SETTINGS =
      List.of(
          new Setting("COMPRESSION", "Compression", Setting.Type.NAME, "AUTO"),
          new Setting("DATE_FORMAT", "Dates", Setting.Type.TEXT, "AUTO"),
          new Setting("TIMESTAMP_FORMAT", "Timestamps", Setting.Type.TEXT, "AUTO"),
          Setting.COMMENT);

  private FileForms() {}

  static void stage(Form form) {
    form.property(new Setting("URL", "URL", Setting.Type.TEXT, "none: internal"));
    form.property(
        new Setting("STORAGE_INTEGRATION", "Storage integration", Setting.Type.NAME, "none"));
    directory(form, "ENABLE", "Keep a directory");
    directory(form, "AUTO_REFRESH", "Refresh on arrival");
    formatInUse(form);
    form.property(Setting.COMMENT);
  }

  private static void directory(Form form, String name, String caption) {
    form.flag(
        "directory-" + name.toLowerCase(Locale.ROOT),
        caption,
        stage -> stage.option("DIRECTORY", name).filter("TRUE"::equalsIgnoreCase).isPresent(),
        (gestures, on) -> gestures.setOption(form.id(), "DIRECTORY", name, on ? "TRUE" : null));
  }

  static void format(Form form, DesignObject format, BooleanProperty showsMore) {
    form.property(new Setting("TYPE", "Type", Setting.Type.NAME, "CSV"));
    String type = new FileFormats(form.design()).typeOf(format.id());
    if (type.equals("CSV")) {
      CSV_SETTINGS.forEach(form::property);
      form.flag("PARSE_HEADER", "Names in the first line");
      form.flag("TRIM_SPACE", "Trim spaces");
    } else if (type.equals("JSON")) {
      form.flag("STRIP_OUTER_ARRAY", "A row for each element");
      form.flag("STRIP_NULL_VALUES", "Drop null fields");
    }
    form.more(showsMore, more -> OTHER_FORMAT_SETTINGS.forEach(more::property));
  }

  static void pipe(Form form) {
    stageInUse(form);
    form.fact(
        "target", "Into", pipe -> names(form.design().beyond(pipe.id(), Edge.Kind.WRITE), "table"));
    form.flag("AUTO_INGEST", "Load on arrival");
    form.property(
        new Setting("ERROR_INTEGRATION", "Notify on error", Setting.Type.NAME, "no integration"));
    form.property(Setting.COMMENT);
  }

  static void externalTable(Form form) {
    stageInUse(form);
    formatInUse(form);
    form.property(new Setting("PATTERN", "Paths that match", Setting.Type.TEXT, "all"));
    form.flagOnByDefault("AUTO_REFRESH", "Refresh on arrival");
    form.property(Setting.COMMENT);
  }

  private static void stageInUse(Form form) {
    form.fact(
        "source",
        "Files of",
        object ->
            names(
                form.design().before(object.id(), Edge.Kind.READ).stream()
                    .filter(id -> id.family() == ObjectKind.STAGE)
                    .toList(),
                "stage"));
  }

  private static void formatInUse(Form form) {
    form.fact(
        "format",
        "Format",
        object -> {
          var formats = new FileFormats(form.design());
          return formats.typeOf(object.id())
              + formats.namedBy(object.id()).map(id -> ", by " + Labels.name(id)).orElse("");
        });
  }

  private static String names(List<ObjectId> ids, String wanted) {
    return ids.isEmpty() ? "Connect a " + wanted : Labels.names(ids);
  }
}
