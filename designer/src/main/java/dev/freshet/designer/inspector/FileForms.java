package dev.freshet.designer.inspector;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.FileFormats;
import dev.freshet.designer.document.Labels;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;

/** The fields of stages, file formats, pipes and external tables. */
final class FileForms {
  private FileForms() {}

  static void stage(Form form) {
    form.property(Setting.URL);
    form.property(Setting.STORAGE_INTEGRATION);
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
    form.property(Setting.TYPE);
    String type = new FileFormats(form.design()).typeOf(format.id());
    if (type.equals("CSV")) {
      Stream.of(Setting.FIELD_DELIMITER, Setting.SKIP_HEADER, Setting.FIELD_OPTIONALLY_ENCLOSED_BY)
          .forEach(form::property);
      form.property(Setting.PARSE_HEADER);
      form.property(Setting.TRIM_SPACE);
    } else if (type.equals("JSON")) {
      form.property(Setting.STRIP_OUTER_ARRAY);
      form.property(Setting.STRIP_NULL_VALUES);
    }
    form.more(
        showsMore,
        more ->
            Stream.of(
                    Setting.COMPRESSION,
                    Setting.DATE_FORMAT,
                    Setting.TIMESTAMP_FORMAT,
                    Setting.COMMENT)
                .forEach(more::property));
  }

  static void pipe(Form form) {
    stageInUse(form);
    form.fact(
        "target", "Into", pipe -> names(form.design().beyond(pipe.id(), Edge.Kind.WRITE), "table"));
    form.property(Setting.AUTO_INGEST);
    form.property(Setting.ERROR_INTEGRATION);
    form.property(Setting.COMMENT);
  }

  static void externalTable(Form form) {
    stageInUse(form);
    formatInUse(form);
    form.property(Setting.PATTERN);
    form.property(Setting.AUTO_REFRESH);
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
