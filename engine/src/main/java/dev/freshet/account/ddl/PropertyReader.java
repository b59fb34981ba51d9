package dev.freshet.account.ddl;

import dev.freshet.account.session.Session;
import dev.freshet.account.session.SessionParameters;
import dev.freshet.catalog.setting.KeptProperties;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.query.stage.Options;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the {@code NAME = value} properties of a statement into the text that an object keeps. */
public final class PropertyReader {
  /** The kinds whose every property is declared, so that any other is a mistake. */
  private static final Set<ObjectKind> FULLY_DECLARED =
      EnumSet.of(
          ObjectKind.TABLE,
          ObjectKind.VIEW,
          ObjectKind.MATERIALIZED_VIEW,
          ObjectKind.SEQUENCE,
          ObjectKind.TASK,
          ObjectKind.TASK_GRAPH,
          ObjectKind.ALERT,
          ObjectKind.STREAM,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.STAGE,
          ObjectKind.PIPE,
          ObjectKind.EXTERNAL_TABLE);

  private static final Set<ObjectKind> MOSTLY_DECLARED =
      EnumSet.of(ObjectKind.DATABASE, ObjectKind.SCHEMA, ObjectKind.WAREHOUSE);

  private PropertyReader() {}

  /** The properties of an object of a kind, or with no kind of a session. */
  public static Map<String, String> read(
      List<Property> properties, Session session, @Nullable ObjectKind kind) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (Property property : properties) {
      String name = allowed(property.name(), kind);
      try {
        // A comment may stand in double quotes, which are no part of it.
        String text =
            name.equals("COMMENT") && property.value() instanceof Property.Word word
                ? word.text()
                : Options.text(property.value(), session);
        String value = Setting.named(name).map(setting -> setting.validated(text)).orElse(text);
        String earlier = settings.put(name, value);
        if (earlier != null && !(kind == ObjectKind.FILE_FORMAT && earlier.equals(value))) {
          throw ErrorCode.INVALID_PROPERTY.error("duplicate property '" + name + "'");
        }
      } catch (SqlException error) {
        throw error.at(property.span());
      }
    }
    return settings;
  }

  /** Some settings as they are after a SET or an UNSET. */
  public static Map<String, String> altered(
      Map<String, String> settings,
      Alteration alteration,
      Session session,
      @Nullable ObjectKind kind) {
    Map<String, String> changed = new TreeMap<>(settings);
    if (alteration instanceof Alteration.SetProperties(List<Property> properties)) {
      changed.putAll(read(properties, session, kind));
    } else if (alteration instanceof Alteration.UnsetProperties(List<Identifier> names)) {
      names.forEach(name -> changed.remove(allowed(name, kind)));
    }
    return changed;
  }

  public static boolean touches(Alteration alteration, Setting setting) {
    String name = setting.name();
    return switch (alteration) {
      case Alteration.SetProperties set ->
          set.properties().stream().anyMatch(property -> property.name().text().equals(name));
      case Alteration.UnsetProperties unset ->
          unset.names().stream().anyMatch(unsetName -> unsetName.text().equals(name));
      default -> false;
    };
  }

  /** Where Snowflake has more properties than are declared, only a slip of the pen is refused. */
  private static boolean mayHave(ObjectKind kind, String name, List<String> declared) {
    return KeptProperties.of(kind).contains(name)
        || (!FULLY_DECLARED.contains(kind)
            && (!MOSTLY_DECLARED.contains(kind)
                || Setting.named(name).isPresent()
                || Suggestions.didYouMean(name, declared) == null));
  }

  private static String allowed(Identifier property, @Nullable ObjectKind kind) {
    String name = property.text();
    List<String> own =
        kind == null ? List.of() : Setting.of(kind).stream().map(Setting::name).toList();
    boolean takesSessionParameters = kind == null || kind == ObjectKind.TASK;
    if (own.contains(name)
        || (kind != null && mayHave(kind, name, own))
        || (takesSessionParameters && SessionParameters.isKnown(name))) {
      return name;
    }
    throw ErrorCode.INVALID_PROPERTY
        .at(
            property.span(),
            kind == null
                ? "invalid parameter '" + name + "'"
                : "invalid property '" + name + "' for '" + kind.keyword() + "'")
        .suggesting(name, own);
  }
}
