package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Locale;
import java.util.Optional;

/** Tells from the text alone how the files of a stage or an external table are read. */
public record FileFormats(Design design) {
  /** CSV, JSON or the like, through any named format. */
  public String typeOf(ObjectId id) {
    DesignObject object = design.find(id).orElse(null);
    if (object == null) {
      return "CSV";
    }
    Optional<String> own =
        object.kind() == ObjectKind.FILE_FORMAT
            ? object.property(Setting.TYPE)
            : object.option("FILE_FORMAT", "TYPE");
    return own.map(type -> type.toUpperCase(Locale.ROOT))
        .or(() ->
            object.kind() == ObjectKind.FILE_FORMAT
                ? Optional.empty()
                : namedBy(id).map(this::typeOf))
        .orElse("CSV");
  }

  /** The file format that an object names. */
  public Optional<ObjectId> namedBy(ObjectId id) {
    return design.references(id).stream()
        .map(Reference::target)
        .filter(target -> target.family() == ObjectKind.FILE_FORMAT)
        .findFirst();
  }
}
