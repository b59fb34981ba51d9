package dev.freshet.project.jinja;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Renders templates. It reads nothing itself: files and values come from its host. */
public final class Jinja {
  private static final Pattern MARK = Pattern.compile("\\{[{%#]");

  /** What a template can ask for. */
  public interface Host {
    /** The file that {@code import} or {@code include} names. */
    default Optional<Source> file(String name, Span place) {
      return Optional.empty();
    }

    /** What {@code env_var} gives. */
    default Optional<String> environmentVariable(String name) {
      return Optional.empty();
    }

    /**
     * Whether a variable without a value is printed as {@code {{ name }}}, to be filled in later.
     */
    default boolean leavesOpen() {
      return false;
    }

    /** A value to go on with, where a variable that has none is needed. */
    default Optional<String> instead(String variable, Span place) {
      return Optional.empty();
    }
  }

  private final Host host;
  private final Map<Source, TemplateParser.Node> parsed = new HashMap<>();
  private final List<Source> macroFiles;

  public Jinja(Host host) {
    this(host, List.of());
  }

  /** Every template sees the macros of these files, and those see its variables. */
  public Jinja(Host host, List<Source> macroFiles) {
    this.host = host;
    this.macroFiles = macroFiles;
  }

  /** Whether a text holds anything for Jinja to do. */
  public static boolean isTemplate(String text) {
    return MARK.matcher(text).find();
  }

  /**
   * Throws an {@link InputException} with a place if it cannot give what Jinja2 would.
   *
   * @param variables text, Long, Double, Boolean, and lists and maps of those, with null for none
   */
  public Rendered render(Source source, Map<String, ?> variables) {
    var rendering = new Rendering(this, host, source.span(0, 0));
    Output output = new Output();
    try {
      TemplateParser.Node template = TemplateParser.parse(source);
      variables.forEach((name, value) -> rendering.variables.names.put(name, copy(value)));
      JinjaScope shared = rendering.variables.inner(false);
      for (Source file : macroFiles) {
        rendering
            .exportsOf(parsed.computeIfAbsent(file, TemplateParser::parse), shared)
            .forEach((name, macro) -> {
              if (shared.names.put(name, macro) != null) {
                throw Misuse.error(
                    file.whole().firstLine(),
                    "Two files define the macro " + name + ". Rename one.");
              }
            });
      }
      template.run(shared.inner(false), output);
    } catch (Misuse e) {
      throw e.at(rendering.place);
    } catch (ArithmeticException _) {
      throw Misuse.unsupported("a whole number of more than 64 bits").at(rendering.place);
    } catch (StackOverflowError _) {
      throw Misuse.error(rendering.place, "This is nested too deeply, or holds itself.");
    }
    return new Rendered(source, output.text.toString(), List.copyOf(output.pieces));
  }

  /** A template may change a list, and the next must not see that. */
  private static Object copy(@Nullable Object value) {
    return switch (value) {
      case null -> JinjaValues.None.NONE;
      case Integer number -> number.longValue();
      case List<?> list -> new ArrayList<>(list.stream().map(Jinja::copy).toList());
      case Map<?, ?> map -> {
        Map<Object, Object> copied = new LinkedHashMap<>();
        map.forEach((key, item) -> copied.put(copy(key), copy(item)));
        yield copied;
      }
      default -> value;
    };
  }

  Optional<TemplateParser.Node> load(String name, Span place) {
    return host.file(name, place).map(file -> parsed.computeIfAbsent(file, TemplateParser::parse));
  }
}
