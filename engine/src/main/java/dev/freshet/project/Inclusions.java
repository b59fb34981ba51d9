package dev.freshet.project;

import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.jinja.Rendered;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts the scripts that a script runs, by EXECUTE IMMEDIATE FROM or !source, in their places. */
final class Inclusions {
  private static final int MOST_RUNS = 100_000;
  private static final int MOST_CHARACTERS = 64_000_000;
  private static final int MOST_DEPTH = 30;
  private static final String COMMAND = "(?:EXECUTE\\s+IMMEDIATE\\s+FROM|!source|!load)\\s+";
  private static final Pattern ANY = Pattern.compile("(?i)" + COMMAND);
  private static final Pattern WHOLE =
      Pattern.compile(
          "(?is)"
              + COMMAND
              + "(?:'([^']*)'|\"([^\"]*)\"|((?:\\{\\{[^}]*}}|<%[^%]*%>|[^\\s;])++))\\s*(?:USING\\s*\\((.*)\\))?[\\s;]*");
  private static final Pattern ARGUMENT =
      Pattern.compile("(\\w+)\\s*=>\\s*(?:'((?:[^']|'')*+)'|([^,]+))");

  private final ProjectReader project;
  private final BiFunction<String, Map<String, Object>, Rendered> renderer;
  private final Set<String> used;
  private final List<Diagnostic> problems;
  private final Deque<String> running = new ArrayDeque<>();
  private int runs;
  private long characters;

  Inclusions(
      ProjectReader project,
      BiFunction<String, Map<String, Object>, Rendered> renderer,
      Set<String> used,
      List<Diagnostic> problems) {
    this.project = project;
    this.renderer = renderer;
    this.used = used;
    this.problems = problems;
  }

  Rendered expanded(String path, Rendered script) {
    if (!ANY.matcher(script.text()).find()) {
      return script;
    }
    List<Rendered.Change> changes = new ArrayList<>();
    running.push(path);
    try {
      for (Statement statement : Parser.script(new Source(path, script.text()))) {
        Span span = statement.span();
        Matcher command = WHOLE.matcher(span.text());
        if (command.matches()) {
          run(path, command, script.toWritten(span.start(), span.end()))
              .ifPresent(inner -> {
                changes.add(new Rendered.Change(span.start(), span.end(), inner));
                changes.add(script.change(span.end(), span.end(), "\n;", null));
              });
        }
      }
    } finally {
      running.pop();
    }
    return script.with(changes);
  }

  private Optional<Rendered> run(String from, Matcher command, Span place) {
    String name =
        IntStream.rangeClosed(1, 3)
            .mapToObj(command::group)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow();
    String path = find(from, name).orElse(null);
    if (path == null) {
      report(
          new Diagnostic(
              Diagnostic.Severity.WARNING,
              place,
              "The project has no script " + name + ", so what it defines is left out.",
              "Name the folder that holds both scripts."));
      return Optional.empty();
    } else if (running.contains(path) || running.size() > MOST_DEPTH) {
      report(
          Diagnostic.error(
              place,
              "Scripts run each other in a circle here, or more than " + MOST_DEPTH + " deep."));
      return Optional.empty();
    }
    used.add(path);
    Map<String, Object> arguments = arguments(Objects.requireNonNullElse(command.group(4), ""));
    Rendered inner = renderer.apply(path, arguments);
    characters += inner.text().length();
    if (++runs > MOST_RUNS || characters > MOST_CHARACTERS) {
      throw new InputException(
          place
              + ": Scripts run others more than 100,000 times, or 64 MB of them, which is Freshet's"
              + " limit.");
    }
    return Optional.of(expanded(path, inner));
  }

  private void report(Diagnostic problem) {
    if (!problems.contains(problem)) {
      problems.add(problem);
    }
  }

  private static Map<String, Object> arguments(String list) {
    Map<String, Object> values = new LinkedHashMap<>();
    ARGUMENT
        .matcher(list)
        .results()
        .forEach(found -> {
          String bare = Objects.requireNonNullElse(found.group(3), "").strip();
          values.put(
              found.group(1),
              found.group(2) != null
                  ? found.group(2).replace("''", "'")
                  : bare.matches("-?\\d{1,18}")
                      ? (Object) Long.valueOf(bare)
                      : bare.matches("(?i)true|false") ? (Object) Boolean.valueOf(bare) : bare);
        });
    return values;
  }

  /** A path in a stage or a git repository ends as that of the file does. */
  private Optional<String> find(String from, String name) {
    List<String> parts = List.of(name.split("/"));
    return Stream.concat(
            Stream.of(ProjectFiles.resolve(ProjectFiles.folderOf(from), name)),
            IntStream.range(0, parts.contains("..") || name.startsWith("/") ? 0 : parts.size())
                .mapToObj(skipped ->
                    ProjectFiles.resolve(
                        "", String.join("/", parts.subList(skipped, parts.size())))))
        .flatMap(Optional::stream)
        .filter(path -> project.paths().contains(path) && !ProjectFiles.isSettings(path))
        .findFirst();
  }
}
