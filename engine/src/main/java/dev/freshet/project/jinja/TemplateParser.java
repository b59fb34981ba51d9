package dev.freshet.project.jinja;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.jinja.TemplateExpressions.Term;
import dev.freshet.project.jinja.TemplateLexer.Kind;
import dev.freshet.project.jinja.TemplateLexer.Lexeme;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Reads a template's text and tags, each straight into the code that renders it. */
final class TemplateParser {
  interface Node {
    void run(JinjaScope frame, Output output);
  }

  private static final Node EMPTY = (_, _) -> {};

  private final Cursor cursor;
  private final TemplateExpressions expressions;

  private TemplateParser(Source source) {
    cursor = new Cursor(TemplateLexer.tokens(source));
    expressions = new TemplateExpressions(cursor);
  }

  static Node parse(Source source) {
    return new TemplateParser(source).body(source.span(0, 0));
  }

  /** Reads up to a tag with one of these names, and stops before that name. */
  private Node body(Span opening, String... ends) {
    List<Node> nodes = new ArrayList<>();
    while (!cursor.is(Kind.END)) {
      Lexeme token = cursor.next();
      if (token.kind() == Kind.TAG && cursor.sees(0, ends)) {
        return sequence(nodes);
      }
      nodes.add(
          switch (token.kind()) {
            case TEXT ->
                (frame, output) -> {
                  frame.rendering.step(token.span());
                  output.add(token.text(), token.span(), true, null, frame.generates);
                };
            case PRINT -> print(token.span());
            default -> cursor.nested(() -> tag(token.span()));
          });
    }
    if (ends.length > 0) {
      throw Misuse.error(opening, "This is never closed. Add {% " + ends[0] + " %}.");
    }
    return sequence(nodes);
  }

  private static Node sequence(List<Node> nodes) {
    return (frame, output) -> {
      for (Node node : nodes) {
        node.run(frame, output);
      }
    };
  }

  /** The end of this tag, what it holds, and the tag that ends it. */
  private Node block(Span opening, String end) {
    cursor.close();
    Node body = body(opening, end);
    cursor.next();
    cursor.close();
    return body;
  }

  private Node print(Span opening) {
    Term term = expressions.tuple(expressions::expression);
    cursor.close();
    Span span = cursor.since(opening);
    return (frame, output) -> {
      frame.rendering.step(span);
      String given =
          term instanceof TemplateExpressions.Variable variable
                  && frame
                      .holderOf(variable.root())
                      .filter(frame.rendering.variables::equals)
                      .isPresent()
              ? variable.path()
              : null;
      frame.rendering.print(term.in(frame), span, given, frame, output);
    };
  }

  private Node tag(Span opening) {
    String name = cursor.name();
    Span span = cursor.since(opening);
    Node node =
        switch (name) {
          case "if" -> condition(span);
          case "for" -> loop(span);
          case "set" -> assignment(span);
          case "with" -> with(span);
          case "macro" -> macro(span);
          case "call" -> call(span);
          case "filter" -> filter(span);
          case "include" -> include();
          case "import", "from" -> imports(name.equals("from"));
          case "do" -> {
            Term term = expressions.expression();
            cursor.close();
            yield (frame, _) -> term.in(frame);
          }
          default ->
              throw name.matches("end.*|else|elif")
                  ? Misuse.error(span, "No open tag takes {% " + name + " %} here.")
                  : Misuse.unsupported("{% " + name + " %}").at(span);
        };
    return (frame, output) -> {
      frame.rendering.step(span);
      node.run(frame, output);
    };
  }

  private Node condition(Span opening) {
    List<Map.Entry<Term, Node>> branches = new ArrayList<>();
    do {
      Term test = expressions.tuple(expressions::or);
      cursor.close();
      branches.add(Map.entry(test, body(opening, "endif", "elif", "else")));
    } while (cursor.take("elif"));
    Node otherwise = otherwise(opening, "endif");
    return (frame, output) -> {
      for (Map.Entry<Term, Node> branch : branches) {
        if (JinjaValues.isTrue(branch.getKey().needed(frame))) {
          branch.getValue().run(frame, output);
          return;
        }
      }
      otherwise.run(frame, output);
    };
  }

  private Node otherwise(Span opening, String end) {
    if (cursor.next().text().equals("else")) {
      return block(opening, end);
    }
    cursor.close();
    return EMPTY;
  }

  private List<String> targets() {
    boolean bracketed = cursor.take("(");
    List<String> names = new ArrayList<>();
    do {
      names.add(cursor.name());
    } while (cursor.take(","));
    if (bracketed) {
      cursor.expect(")");
    }
    return names;
  }

  private Node loop(Span opening) {
    List<String> targets = targets();
    cursor.expect("in");
    Term over = expressions.tuple(expressions::or);
    Term wanted = cursor.take("if") ? expressions.expression() : _ -> true;
    if (cursor.sees(0, "recursive")) {
      throw Misuse.unsupported("a recursive loop").at(cursor.peek(0).span());
    }
    cursor.close();
    Node body = body(opening, "endfor", "else");
    Node otherwise = otherwise(opening, "endfor");
    return (frame, output) -> {
      // A guess cannot stand in for a list.
      List<Object> items = JinjaValues.items(over.in(frame));
      items.removeIf(
          item -> !JinjaValues.isTrue(wanted.needed(round(frame, targets, item, opening))));
      for (int i = 0; i < items.size(); i++) {
        JinjaScope round = round(frame, targets, items.get(i), opening);
        round.names.put("loop", loopAt(items, i));
        body.run(round, output);
      }
      if (items.isEmpty()) {
        otherwise.run(frame.inner(false), output);
      }
    };
  }

  private static JinjaScope round(JinjaScope frame, List<String> targets, Object item, Span loop) {
    frame.rendering.step(loop);
    JinjaScope round = frame.inner(true);
    round.assign(targets, item);
    return round;
  }

  private static Object loopAt(List<Object> items, int index) {
    long left = (long) items.size() - index;
    JinjaValues.Callable cycle =
        a -> a.required(index % Math.max(1, a.listed().size()), "to cycle through");
    Map<String, Object> values =
        new HashMap<>(
            Map.of(
                "index",
                index + 1L,
                "index0",
                (long) index,
                "revindex",
                left,
                "revindex0",
                left - 1,
                "first",
                index == 0,
                "last",
                left == 1,
                "length",
                (long) items.size(),
                "cycle",
                cycle));
    if (index > 0) {
      values.put("previtem", items.get(index - 1));
    }
    if (left > 1) {
      values.put("nextitem", items.get(index + 1));
    }
    return new JinjaValues.Attributes("the loop", values);
  }

  private Node assignment(Span opening) {
    List<String> targets = targets();
    String attribute = targets.size() == 1 && cursor.take(".") ? cursor.name() : null;
    Term value;
    if (cursor.take("=")) {
      value = expressions.tuple(expressions::expression);
      cursor.close();
    } else {
      value = captured(opening, "endset", text -> expressions.filtered(text, opening));
    }
    return (frame, _) -> {
      Object result = value.in(frame);
      if (attribute == null) {
        frame.assign(targets, result);
      } else if (frame.get(targets.getFirst())
              instanceof JinjaValues.Attributes(String type, Map<String, Object> values)
          && type.equals(Rendering.NAMESPACE)) {
        values.put(attribute, result);
      } else {
        throw new Misuse("Only an attribute of a namespace can be set.");
      }
    };
  }

  /** The text of a block, after the filters that stand in its opening tag. */
  private Term captured(Span opening, String end, UnaryOperator<Term> filters) {
    List<Node> body = new ArrayList<>();
    Term term = filters.apply(frame -> frame.rendering.capture(body.getFirst(), frame.inner(true)));
    body.add(block(opening, end));
    return term;
  }

  private Node filter(Span opening) {
    Term text =
        captured(
            opening,
            "endfilter",
            inner -> expressions.filtered(expressions.filter(inner, opening), opening));
    return (frame, output) ->
        frame.rendering.print(text.in(frame), opening, null, frame.inner(true), output);
  }

  private Node with(Span opening) {
    Map<String, Term> values = new LinkedHashMap<>();
    while (!cursor.is(Kind.CLOSE) && (values.isEmpty() || cursor.take(","))) {
      String name = cursor.name();
      cursor.expect("=");
      values.put(name, expressions.expression());
    }
    Node body = block(opening, "endwith");
    return (frame, output) -> {
      JinjaScope inner = frame.inner(false);
      values.forEach((name, term) -> inner.names.put(name, term.in(frame)));
      body.run(inner, output);
    };
  }

  private Map<String, Term> parameters() {
    Map<String, Term> parameters = new LinkedHashMap<>();
    cursor.expect("(");
    cursor.listUntil(
        ")",
        () -> {
          String name = cursor.name();
          parameters.put(
              name,
              cursor.take("=")
                  ? expressions.expression()
                  : _ -> new JinjaValues.Undefined("The argument " + name, false));
        });
    return parameters;
  }

  private Node macro(Span opening) {
    String name = cursor.name();
    Term macro = callable(parameters(), opening, "endmacro");
    return (frame, _) -> frame.names.put(name, macro.in(frame));
  }

  private Term callable(Map<String, Term> parameters, Span opening, String end) {
    Node body = block(opening, end);
    List<String> names = List.copyOf(parameters.keySet());
    String text = cursor.since(opening).text();
    boolean takesMore = text.contains("varargs") || text.contains("kwargs");
    return home ->
        (JinjaValues.Callable)
            given -> {
              JinjaScope frame = home.inner(true);
              Map<String, Object> named = new LinkedHashMap<>(given.named());
              frame.names.put(
                  "caller",
                  Objects.requireNonNullElse(
                      named.remove("caller"), new JinjaValues.Undefined("caller", false)));
              if (!takesMore) {
                new CallArguments(given.listed(), named).only(names.toArray(String[]::new));
              }
              parameters.forEach((name, usual) ->
                  frame.names.put(
                      name,
                      given.find(names.indexOf(name), name).orElseGet(() -> usual.in(frame))));
              named.keySet().removeAll(parameters.keySet());
              frame.names.put("varargs", JinjaValues.tuple(given.after(names.size()).listed()));
              frame.names.put("kwargs", named);
              return frame.rendering.capture(body, frame);
            };
  }

  private Node call(Span opening) {
    Map<String, Term> parameters = cursor.sees(0, "(") ? parameters() : Map.of();
    if (!(expressions.expression() instanceof TemplateExpressions.Invocation invocation)) {
      throw Misuse.error(opening, "Jinja expects the call of a macro here.");
    }
    Term caller = callable(parameters, opening, "endcall");
    return (frame, output) ->
        frame.rendering.print(
            invocation.with(frame, Map.of("caller", caller.in(frame))),
            opening,
            null,
            frame,
            output);
  }

  /** Reads the end of a tag, and tells whether the other file sees this one's names. */
  private boolean withContext(boolean usual) {
    boolean result = usual;
    if (seesContext()) {
      result = cursor.next().text().equals("with");
      cursor.next();
    }
    cursor.close();
    return result;
  }

  private boolean seesContext() {
    return cursor.sees(0, "with", "without") && cursor.sees(1, "context");
  }

  private Node include() {
    Term file = expressions.expression();
    boolean optional = cursor.take("ignore");
    if (optional) {
      cursor.expect("missing");
    }
    boolean shares = withContext(true);
    return (frame, output) -> {
      String name = JinjaValues.string(file.needed(frame));
      Node found = frame.rendering.load(name).orElseGet(() -> optional ? EMPTY : missing(name));
      frame.rendering.nested(found, (shares ? frame : frame.rendering.globals).inner(true), output);
    };
  }

  private static Node missing(String name) {
    throw new Misuse("The project has no template " + name + ".");
  }

  private Node imports(boolean chosen) {
    Term file = expressions.expression();
    cursor.expect(chosen ? "import" : "as");
    Map<String, String> names = new LinkedHashMap<>();
    do {
      String name = cursor.name();
      names.put(chosen && cursor.take("as") ? cursor.name() : name, name);
    } while (chosen && cursor.take(",") && !seesContext());
    boolean shares = withContext(false);
    return (frame, _) -> {
      String path = JinjaValues.string(file.needed(frame));
      Node found = frame.rendering.load(path).orElseGet(() -> missing(path));
      var module =
          new JinjaValues.Attributes(
              path, frame.rendering.exportsOf(found, shares ? frame : frame.rendering.globals));
      names.forEach((alias, name) ->
          frame.names.put(alias, chosen ? JinjaOperators.item(module, name) : module));
    };
  }
}
