package dev.freshet.export.terraform;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * An object on its way to becoming a resource. It keeps track of the settings still to be placed.
 */
final class Resource {
  private final DesignObject object;
  private final Addresses addresses;
  private final Hcl body = new Hcl("");
  private final Map<String, Property.Value> unplaced = new LinkedHashMap<>();

  Resource(DesignObject object, Addresses addresses) {
    this.object = object;
    this.addresses = addresses;
    object
        .definition()
        .header()
        .properties()
        .forEach(property -> unplaced.put(property.name().text(), property.value()));
    Optional<ObjectId> container = object.id().container();
    container
        .flatMap(ObjectId::container)
        .ifPresent(database -> body.set("database", addresses.name(database)));
    container.ifPresent(parent ->
        body.set(parent.family().name().toLowerCase(Locale.ROOT), addresses.name(parent)));
    body.text("name", object.name());
    texts("COMMENT");
  }

  DesignObject object() {
    return object;
  }

  Hcl body() {
    return body;
  }

  List<String> unplaced() {
    return List.copyOf(unplaced.keySet());
  }

  /** The value of a setting, which counts as placed from now on. */
  Optional<String> take(String setting) {
    return Optional.ofNullable(unplaced.remove(setting)).map(Property.Value::text);
  }

  /** Settings whose attributes have the same names, and take strings. */
  Resource texts(String... settings) {
    for (String setting : settings) {
      take(setting).ifPresent(value -> body.text(attribute(setting), value));
    }
    return this;
  }

  /** As {@link #texts}, for those that take the strings "true" and "false". */
  Resource switches(String... settings) {
    for (String setting : settings) {
      take(setting)
          .ifPresent(value -> body.text(attribute(setting), value.toLowerCase(Locale.ROOT)));
    }
    return this;
  }

  /** As {@link #texts}, for those that take a number or a truth value as it is. */
  Resource plain(String... settings) {
    for (String setting : settings) {
      take(setting)
          .ifPresent(value ->
              body.set(
                  attribute(setting),
                  value.matches("(?i)true|false|\\d+")
                      ? value.toLowerCase(Locale.ROOT)
                      : Hcl.quoted(value)));
    }
    return this;
  }

  /** The object that a setting names. */
  Optional<ObjectId> takeName(String setting, ObjectKind kind) {
    return Optional.ofNullable(unplaced.remove(setting))
        .flatMap(value ->
            value instanceof Property.Word word
                ? Optional.of(word.name())
                : Parser.nameInString(value.text(), value.span()))
        .map(name -> object.innerScope().resolve(kind, name));
  }

  /** Settings that name objects of the account, such as a warehouse. */
  Resource names(ObjectKind kind, String... settings) {
    for (String setting : settings) {
      takeName(setting, kind).ifPresent(id -> body.set(attribute(setting), addresses.name(id)));
    }
    return this;
  }

  private static String attribute(String setting) {
    return setting.toLowerCase(Locale.ROOT);
  }
}
