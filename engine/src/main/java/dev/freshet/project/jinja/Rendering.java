package dev.freshet.project.jinja;

import dev.freshet.diagnostic.Span;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One run of a template, with its limits. */
final class Rendering {
  static final String NAMESPACE = "a namespace";

  private static final long MOST_WORK = 100_000_000;
  private static final int STEP = 50;
  private static final int MOST_DEPTH = 60;
  private static final int MOST_RANGE = 100_000;

  final JinjaScope globals = new JinjaScope(this, null, false);
  final JinjaScope variables = globals.inner(false);

  /** The tag or expression that is being worked on. */
  Span place;

  private final Jinja jinja;
  private final Jinja.Host host;

  /** Finds the pieces of a macro's text when that very string is printed. */
  private final IdentityHashMap<Object, Output> captured = new IdentityHashMap<>();

  private long work;
  private int depth;

  Rendering(Jinja jinja, Jinja.Host host, Span start) {
    this.jinja = jinja;
    this.host = host;
    place = start;
    define("range", Rendering::range);
    define("dict", a -> new LinkedHashMap<Object, Object>(named(a)));
    define("namespace", a -> new JinjaValues.Attributes(NAMESPACE, new LinkedHashMap<>(named(a))));
    define("env_var", this::environmentVariable);
  }

  private void define(String name, JinjaValues.Callable function) {
    globals.names.put(name, (JinjaValues.Callable) a -> function.call(a.map(this::defined)));
  }

  private static Map<String, Object> named(CallArguments a) {
    new CallArguments(a.listed(), Map.of()).only();
    return a.named();
  }

  private static Object range(CallArguments a) {
    boolean stopOnly = a.only("start", "stop", "step").listed().size() == 1;
    long start = stopOnly ? 0 : JinjaValues.whole(a.required(0, "start"));
    long stop = JinjaValues.whole(a.required(stopOnly ? 0 : 1, "stop"));
    long step = a.number(2, "step", 1);
    if (step == 0) {
      throw new Misuse("The step of a range cannot be zero.");
    }
    long count = Math.max(0, Math.ceilDiv(Math.subtractExact(stop, start), step));
    if (count > MOST_RANGE) {
      throw new Misuse("This range has more than 100,000 numbers, which is Freshet's limit.");
    }
    return JinjaValues.view(LongStream.range(0, count).mapToObj(i -> start + i * step).toList());
  }

  private Object environmentVariable(CallArguments a) {
    String name = JinjaValues.string(a.only("name", "default").required(0, "name"));
    return host.environmentVariable(name)
        .map(Object.class::cast)
        .or(() -> a.given(1, "default"))
        .orElseGet(() -> new JinjaValues.Undefined(name, true));
  }

  JinjaValues.Undefined undefined(String name) {
    // An imported file does not see the variables, and a guess would hide that.
    return new JinjaValues.Undefined(name, !variables.names.containsKey(name));
  }

  /** The value, or for a variable that has none, what the host has instead. */
  Object defined(Object value) {
    if (value instanceof JinjaValues.Undefined missing && !missing.equals(JinjaValues.NOTHING)) {
      return Optional.of(missing)
          .filter(JinjaValues.Undefined::outside)
          .flatMap(_ -> host.instead(missing.name(), place))
          .orElseThrow(() -> JinjaValues.wrong(value, "a value"));
    }
    return value;
  }

  /** Counts the work of going through a value, and gives the value. */
  Object weighed(Object value) {
    spend(JinjaValues.weight(value));
    return value;
  }

  void step(Span at) {
    place = at;
    spend(STEP);
  }

  void spend(long amount) {
    work += amount;
    if (work > MOST_WORK) {
      throw new Misuse("The template takes more steps than Freshet allows. Shorten its loops.");
    }
  }

  /** Runs a macro or a block, and gives its text. */
  String capture(TemplateParser.Node body, JinjaScope frame) {
    Output output = new Output();
    nested(body, frame, output);
    String text = output.text.toString();
    spend(text.length());
    if (!text.isEmpty()) {
      captured.put(text, output);
    }
    return text;
  }

  void nested(TemplateParser.Node body, JinjaScope frame, Output output) {
    if (++depth > MOST_DEPTH) {
      throw new Misuse("Macros and includes call each other more than " + MOST_DEPTH + " deep.");
    }
    body.run(frame, output);
    depth--;
  }

  void print(
      Object value, Span written, @Nullable String variable, JinjaScope frame, Output output) {
    Output made = captured.get(weighed(value));
    if (made != null) {
      spend((long) STEP * made.pieces.size());
      output.add(made);
    } else {
      String name =
          value instanceof JinjaValues.Undefined missing && missing.outside()
              ? missing.name()
              : variable;
      boolean open =
          host.leavesOpen() && value instanceof JinjaValues.Undefined missing && missing.outside();
      output.add(
          open ? "{{ " + name + " }}" : Printing.text(defined(value)),
          written,
          false,
          name,
          frame.generates);
    }
  }

  Optional<TemplateParser.Node> load(String name) {
    return jinja.load(name, place);
  }

  /** Runs a file, and gives what it defines for others. */
  Map<String, Object> exportsOf(TemplateParser.Node file, JinjaScope outer) {
    JinjaScope frame = outer.inner(true);
    nested(file, frame, new Output());
    Map<String, Object> exported = new LinkedHashMap<>(frame.names);
    exported.keySet().removeIf(name -> name.startsWith("_"));
    return exported;
  }
}
