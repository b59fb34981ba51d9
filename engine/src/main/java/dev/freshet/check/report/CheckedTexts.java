package dev.freshet.check.report;

import dev.freshet.design.Design;
import dev.freshet.design.PipelineFile;
import dev.freshet.design.Settings;
import dev.freshet.design.text.Template;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The parsed files, and the way from their syntax trees back to the text as written. */
public final class CheckedTexts {
  /** How Jinja, Flyway, the Snowflake CLI and SnowSQL mark a value to fill in. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "\\{\\{[^{}\n]{1,80}}}|[$&]\\{[\\w. ]{1,80}}|<%[\\w. ]{1,80}%>|&[A-Za-z_]\\w*");

  private final List<PipelineFile> files = new ArrayList<>();
  private final Map<Source, PipelineFile> bySource = new HashMap<>();
  private final Map<Source, Source> unmasked = new HashMap<>();
  private final Map<String, String> placeholders = new TreeMap<>();

  private CheckedTexts() {}

  public static CheckedTexts of(Design design) {
    var texts = new CheckedTexts();
    texts.files.addAll(design.files());
    return texts;
  }

  /** Each placeholder is read as a name, so that the SQL round it parses. */
  public static CheckedTexts of(List<Source> scripts, Settings settings) {
    var texts = new CheckedTexts();
    scripts.forEach(script -> texts.add(script, settings));
    return texts;
  }

  /**
   * A variable is filled in, since it may be spaced in several ways. The rest keep their length.
   */
  private void add(Source script, Settings settings) {
    SortedMap<String, String> variables = new TreeMap<>();
    Set<Integer> starts = new HashSet<>();
    for (Template.Unknown variable : new Template(script, Map.of()).unknowns()) {
      variables.put(variable.name(), mask("{{" + variable.name() + "}}", variable.span().text()));
      starts.add(variable.span().start());
    }
    var masked =
        new Source(
            script.name(),
            PLACEHOLDER
                .matcher(script.text())
                .replaceAll(found ->
                    starts.contains(found.start())
                        ? found.group()
                        : mask(found.group(), found.group())));
    unmasked.put(masked, script);
    files.add(
        new PipelineFile(
            masked,
            new Settings(
                settings.name(),
                settings.timezone(),
                settings.database(),
                settings.schema(),
                settings.role(),
                variables,
                Set.of(),
                List.of(),
                settings.lenient(),
                List.of(),
                settings.costs())));
  }

  private String mask(String placeholder, String written) {
    String name = placeholder.replaceAll("\\W", "_");
    placeholders.put(name.toUpperCase(Locale.ROOT), written);
    return name;
  }

  /** A message with the placeholders in its names as they are written. */
  String unmask(String message) {
    String text = message;
    for (Map.Entry<String, String> placeholder : placeholders.entrySet()) {
      text = text.replace(placeholder.getKey(), placeholder.getValue());
    }
    return text;
  }

  List<PipelineFile> files() {
    return files;
  }

  /** Each file's text, with its variables filled in. */
  public List<Source> filled() {
    return files.stream().map(PipelineFile::filled).toList();
  }

  public List<Statement> statements() {
    return files.stream()
        .flatMap(file -> file.entries().stream())
        .map(PipelineFile.Entry::statement)
        .toList();
  }

  public Span locate(Span span) {
    if (bySource.isEmpty()) {
      files.forEach(file -> file.sources().forEach(source -> bySource.put(source, file)));
    }
    Span placed =
        Optional.ofNullable(bySource.get(span.origin().source()))
            .flatMap(file -> file.locate(span))
            .orElse(span);
    return unmasked
        .getOrDefault(placed.source(), placed.source())
        .span(placed.start(), placed.end());
  }

  boolean hasPlaceholder(Span span) {
    return !unmasked.isEmpty() && PLACEHOLDER.matcher(locate(span).text()).find();
  }

  TextEdit edit(SourceEdit edit) {
    Span place = locate(edit.span());
    boolean inQuotes =
        Optional.ofNullable(bySource.get(edit.span().source()))
            .filter(file -> file.filled() == edit.span().source())
            .isEmpty();
    return edit.text().isEmpty()
        ? TextEdit.remove(place)
        : TextEdit.replace(place, inQuotes ? edit.text().replace("'", "''") : edit.text());
  }
}
