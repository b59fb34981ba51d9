package dev.freshet.account.system;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.query.run.Result;
import dev.freshet.query.stage.FileFormat;
import dev.freshet.query.stage.Options;
import dev.freshet.sql.tree.Create;
import dev.freshet.value.Json;
import dev.freshet.value.VariantArray;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What DESCRIBE tells of the objects that it lists property by property. */
final class PropertyListings {
  private record Entry(String parent, String name, String value) {}

  private PropertyListings() {}

  static Result plain(CatalogObject object) {
    Map<String, String> properties = new LinkedHashMap<>();
    if (object.definition() instanceof Definition.Routine routine) {
      Create.Routine tree = routine.tree();
      properties.put("signature", routine.signature().text());
      properties.put("returns", ObjectListings.returnsOf(tree));
      properties.put("language", tree.language());
      properties.put("execute as", tree.callersRights() ? "CALLER" : "OWNER");
      properties.put("body", requireNonNullElse(routine.bodyText(), ""));
    }
    properties.putAll(object.state().properties());
    return new Listing<Entry>()
        .text("property", Entry::name)
        .text("value", Entry::value)
        .of(entries("", properties));
  }

  /** The properties that were set. Snowflake also lists the others, with their defaults. */
  static Result typed(CatalogObject object) {
    return typed(new Listing<>()).of(entries("", object.state().properties()));
  }

  static Result ofStage(CatalogObject stage, Session session) {
    Options options = Options.of(stage);
    List<Entry> entries = new ArrayList<>();
    if (options.has("FILE_FORMAT")) {
      String named = FileFormat.nameIn(options, "FILE_FORMAT", session);
      Map<String, String> format =
          new LinkedHashMap<>(
              FileFormat.given(options, "FILE_FORMAT", session.names().inside(stage), session)
                  .values());
      if (named != null) {
        format.put("FORMAT_NAME", named);
      }
      format.replaceAll((name, value) ->
          name.equals("NULL_IF") && value.startsWith("(") ? value : escaped(value));
      entries.addAll(entries("STAGE_FILE_FORMAT", format));
    }
    entries.addAll(entries("STAGE_COPY_OPTIONS", options.group("COPY_OPTIONS", session).values()));
    String url = stage.property(Setting.URL);
    entries.add(
        new Entry(
            "STAGE_LOCATION",
            "URL",
            url == null ? "" : Json.write(VariantArray.of(List.of(url)), session.zone())));
    if (options.has("STORAGE_INTEGRATION")) {
      entries.add(
          new Entry(
              "STAGE_INTEGRATION", "STORAGE_INTEGRATION", options.text("STORAGE_INTEGRATION", "")));
    }
    entries.addAll(entries("DIRECTORY", options.group("DIRECTORY", session).values()));
    return typed(new Listing<Entry>().text("parent_property", Entry::parent)).of(entries);
  }

  private static String escaped(String text) {
    return text.replace("\\", "\\\\")
        .replace("\t", "\\t")
        .replace("\r", "\\r")
        .replace("\n", "\\n");
  }

  private static Listing<Entry> typed(Listing<Entry> first) {
    return first
        .text("property", Entry::name)
        .text("property_type", _ -> null)
        .text("property_value", Entry::value)
        .text("property_default", _ -> null);
  }

  private static List<Entry> entries(String parent, Map<String, String> properties) {
    return properties.entrySet().stream()
        .map(each -> new Entry(parent, each.getKey(), each.getValue()))
        .toList();
  }
}
