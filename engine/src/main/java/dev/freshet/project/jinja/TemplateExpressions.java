package dev.freshet.project.jinja;

import dev.freshet.diagnostic.Span;
import dev.freshet.project.jinja.TemplateLexer.Kind;
import dev.freshet.project.jinja.TemplateLexer.Lexeme;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads Jinja's expressions, each straight into the code that evaluates it. */
final class TemplateExpressions {
  interface Term {
    Object in(JinjaScope frame);

    /** Its value, where one is needed. */
    default Object needed(JinjaScope frame) {
      return frame.rendering.defined(in(frame));
    }
  }

  /** A name, or names with dots between them. */
  record Variable(String root, String path, Term term) implements Term {
    @Override
    public Object in(JinjaScope frame) {
      return term.in(frame);
    }
  }

  /** A call, which the tag {@code call} gives one more argument. */
  record Invocation(Term function, Function<JinjaScope, CallArguments> arguments, Span span)
      implements Term {
    @Override
    public Object in(JinjaScope frame) {
      return with(frame, Map.of());
    }

    Object with(JinjaScope frame, Map<String, Object> more) {
      Object target = function.in(frame);
      CallArguments given = arguments.apply(frame);
      frame.rendering.step(span);
      if (!(target instanceof JinjaValues.Callable callable)) {
        throw new Misuse("Freshet knows no macro, function or method of this name.");
      }
      given.named().putAll(more);
      return frame.rendering.weighed(callable.call(given));
    }
  }

  /** From the loosest to the tightest. */
  private static final List<String[]> SIGNS =
      List.of(
          new String[] {"+", "-"},
          new String[] {"~"},
          new String[] {"*", "/", "//", "%"},
          new String[] {"**"});

  private final Cursor cursor;

  TemplateExpressions(Cursor cursor) {
    this.cursor = cursor;
  }

  /** One expression, or several with commas between them, which make a tuple. */
  Term tuple(Supplier<Term> part) {
    Term first = part.get();
    if (!cursor.sees(0, ",")) {
      return first;
    }
    List<Term> parts = new ArrayList<>(List.of(first));
    while (cursor.take(",") && !cursor.is(Kind.CLOSE) && !cursor.sees(0, ")")) {
      parts.add(part.get());
    }
    return frame -> frame.rendering.weighed(JinjaValues.tuple(all(parts, frame)));
  }

  private static List<Object> all(List<Term> terms, JinjaScope frame) {
    return new ArrayList<>(terms.stream().map(term -> term.in(frame)).toList());
  }

  Term expression() {
    return cursor.nested(() -> {
      Term result = or();
      while (cursor.take("if")) {
        Term chosen = result;
        Term condition = or();
        Term other = cursor.take("else") ? expression() : _ -> JinjaValues.NOTHING;
        result =
            frame ->
                JinjaValues.isTrue(condition.needed(frame)) ? chosen.in(frame) : other.in(frame);
      }
      return result;
    });
  }

  /** An expression without {@code if}. */
  Term or() {
    return logical("or", () -> logical("and", this::not));
  }

  private Term logical(String word, Supplier<Term> operand) {
    Term result = operand.get();
    while (cursor.take(word)) {
      Term left = result;
      Term right = operand.get();
      result =
          frame -> {
            Object value = left.needed(frame);
            return JinjaValues.isTrue(value) == word.equals("or") ? value : right.in(frame);
          };
    }
    return result;
  }

  private Term not() {
    if (cursor.take("not")) {
      Term operand = cursor.nested(this::not);
      return frame -> !JinjaValues.isTrue(operand.needed(frame));
    }
    return comparison();
  }

  private Term comparison() {
    Span start = cursor.peek(0).span();
    Term first = binary(0);
    List<Map.Entry<String, Term>> rest = new ArrayList<>();
    while (cursor.sees(0, "==", "!=", "<", "<=", ">", ">=", "in")
        || (cursor.sees(0, "not") && cursor.sees(1, "in"))) {
      String sign = (cursor.take("not") ? "not " : "") + cursor.next().text();
      rest.add(Map.entry(sign, binary(0)));
    }
    Span span = cursor.since(start);
    return rest.isEmpty()
        ? first
        : frame -> {
          Object left = first.needed(frame);
          for (Map.Entry<String, Term> link : rest) {
            Object right = link.getValue().needed(frame);
            if (!JinjaValues.isTrue(operate(link.getKey(), left, right, span, frame.rendering))) {
              return false;
            }
            left = right;
          }
          return true;
        };
  }

  private static Object operate(
      String sign, Object left, Object right, Span span, Rendering rendering) {
    rendering.step(span);
    return rendering.weighed(
        JinjaOperators.apply(sign, rendering.weighed(left), rendering.weighed(right)));
  }

  private Term binary(int level) {
    Span start = cursor.peek(0).span();
    if (level == SIGNS.size()) {
      return filtered(signed(), start);
    }
    Term result = binary(level + 1);
    while (cursor.sees(0, SIGNS.get(level))) {
      String sign = cursor.next().text();
      Term left = result;
      Term right = binary(level + 1);
      Span span = cursor.since(start);
      result =
          frame -> operate(sign, left.needed(frame), right.needed(frame), span, frame.rendering);
    }
    return result;
  }

  private Term signed() {
    Span start = cursor.peek(0).span();
    if (!cursor.sees(0, "-", "+")) {
      return postfix(primary(), start);
    }
    long factor = cursor.next().text().equals("-") ? -1 : 1;
    Term operand = cursor.nested(this::signed);
    return frame -> {
      Object value = operand.needed(frame);
      return value instanceof Double real
          ? (Object) (factor * real)
          : (Object) Math.multiplyExact(factor, JinjaValues.whole(value));
    };
  }

  private Term primary() {
    if (cursor.take("(")) {
      Term inner =
          cursor.sees(0, ")") ? _ -> JinjaValues.tuple(List.of()) : tuple(this::expression);
      cursor.expect(")");
      return inner;
    } else if (cursor.take("[")) {
      List<Term> items = new ArrayList<>();
      cursor.listUntil("]", () -> items.add(expression()));
      return frame -> frame.rendering.weighed(all(items, frame));
    } else if (cursor.take("{")) {
      return map();
    } else if (cursor.is(Kind.STRING)) {
      StringBuilder joined = new StringBuilder();
      while (cursor.is(Kind.STRING)) {
        joined.append(cursor.next().text());
      }
      String text = joined.toString();
      return _ -> text;
    } else if (cursor.is(Kind.NUMBER)) {
      Object number = number(cursor.next());
      return _ -> number;
    } else if (!cursor.is(Kind.NAME)) {
      throw cursor.expected("a value");
    }
    Lexeme name = cursor.next();
    return switch (name.text()) {
      case "true", "True" -> _ -> true;
      case "false", "False" -> _ -> false;
      case "none", "None" -> _ -> JinjaValues.None.NONE;
      default ->
          new Variable(
              name.text(),
              name.text(),
              frame -> {
                frame.rendering.step(name.span());
                return frame.get(name.text());
              });
    };
  }

  private static Object number(Lexeme token) {
    String digits = token.text().replace("_", "");
    try {
      return digits.matches("\\d+")
          ? (Object) Long.valueOf(digits)
          : (Object) JinjaOperators.finite(Double.parseDouble(digits));
    } catch (NumberFormatException | Misuse _) {
      throw Misuse.unsupported("a number as large as this").at(token.span());
    }
  }

  private Term map() {
    List<Map.Entry<Term, Term>> entries = new ArrayList<>();
    cursor.listUntil(
        "}",
        () -> {
          Term key = expression();
          cursor.expect(":");
          entries.add(Map.entry(key, expression()));
        });
    return frame -> {
      Map<Object, Object> map = new LinkedHashMap<>();
      entries.forEach(entry ->
          map.put(JinjaValues.key(entry.getKey().needed(frame)), entry.getValue().in(frame)));
      return frame.rendering.weighed(map);
    };
  }

  private Term postfix(Term first, Span start) {
    Term result = first;
    while (cursor.sees(0, ".", "[", "(")) {
      if (cursor.sees(0, "(")) {
        result = new Invocation(result, arguments(), cursor.since(start));
      } else if (cursor.take("[")) {
        result = subscript(result, start);
      } else if (cursor.take(".") && cursor.is(Kind.NUMBER)) {
        Term owner = result;
        Object index = number(cursor.next());
        result = frame -> JinjaOperators.item(owner.needed(frame), index);
      } else {
        result = attribute(result, cursor.name(), cursor.since(start));
      }
    }
    return result;
  }

  private Term attribute(Term owner, String name, Span span) {
    boolean called = cursor.sees(0, "(");
    Term term =
        frame -> {
          Rendering rendering = frame.rendering;
          Object value = owner.in(frame);
          rendering.step(span);
          if (!called && value instanceof JinjaValues.Undefined missing && missing.outside()) {
            return new JinjaValues.Undefined(missing.name() + "." + name, true);
          }
          Object receiver = rendering.defined(value);
          Object found = JinjaOperators.attribute(receiver, name);
          if (receiver instanceof JinjaValues.Attributes
              || !(found instanceof JinjaValues.Callable method)) {
            return found;
          }
          rendering.spend(
              name.equals("append") || receiver instanceof Map<?, ?>
                  ? 0
                  : JinjaValues.weight(receiver));
          return (JinjaValues.Callable) a -> method.call(a.map(rendering::defined));
        };
    return owner instanceof Variable variable
        ? new Variable(variable.root(), variable.path() + "." + name, term)
        : term;
  }

  private Term subscript(Term owner, Span start) {
    List<Term> bounds = new ArrayList<>();
    do {
      boolean absent = cursor.sees(0, ":") || (!bounds.isEmpty() && cursor.sees(0, "]"));
      bounds.add(absent ? _ -> JinjaValues.None.NONE : expression());
    } while (bounds.size() < 3 && cursor.take(":"));
    cursor.expect("]");
    Span span = cursor.since(start);
    return frame -> {
      Object value = owner.needed(frame);
      CallArguments keys =
          new CallArguments(all(bounds, frame), Map.of()).map(frame.rendering::defined);
      frame.rendering.step(span);
      if (bounds.size() > 1) {
        return JinjaOperators.slice(frame.rendering.weighed(value), keys);
      }
      return JinjaOperators.item(
          value instanceof List<?> || value instanceof Map<?, ?>
              ? value
              : frame.rendering.weighed(value),
          keys.listed().getFirst());
    };
  }

  private Function<JinjaScope, CallArguments> arguments() {
    List<Term> listed = new ArrayList<>();
    Map<String, Term> named = new LinkedHashMap<>();
    if (cursor.take("(")) {
      cursor.listUntil(
          ")",
          () -> {
            if (cursor.sees(0, "*", "**")) {
              throw Misuse.unsupported("arguments with *").at(cursor.peek(0).span());
            } else if (cursor.sees(1, "=") || !named.isEmpty()) {
              String name = cursor.name();
              cursor.expect("=");
              named.put(name, expression());
            } else {
              listed.add(expression());
            }
          });
    }
    return frame -> {
      List<Object> values = all(listed, frame);
      Map<String, Object> byName = new LinkedHashMap<>();
      named.forEach((name, term) -> byName.put(name, term.in(frame)));
      return new CallArguments(values, byName).map(frame.rendering::weighed);
    };
  }

  /** The operand with the filters and tests that follow it. */
  Term filtered(Term operand, Span start) {
    Term result = operand;
    while (cursor.sees(0, "|", "is")) {
      result = cursor.next().text().equals("|") ? filter(result, start) : test(result, start);
    }
    return result;
  }

  Term filter(Term operand, Span start) {
    String name = cursor.name();
    Function<JinjaScope, CallArguments> arguments = arguments();
    Span span = cursor.since(start);
    boolean isDefault = name.equals("default") || name.equals("d");
    return frame -> {
      Object value = frame.rendering.weighed(isDefault ? operand.in(frame) : operand.needed(frame));
      CallArguments given =
          isDefault ? arguments.apply(frame) : arguments.apply(frame).map(frame.rendering::defined);
      frame.rendering.step(span);
      return frame.rendering.weighed(JinjaFilters.apply(name, value, given));
    };
  }

  private Term test(Term operand, Span start) {
    boolean negated = cursor.take("not");
    String name = cursor.name();
    boolean bare =
        (cursor.is(Kind.NAME)
                || cursor.is(Kind.STRING)
                || cursor.is(Kind.NUMBER)
                || cursor.sees(0, "[", "{"))
            && !cursor.sees(0, "else", "or", "and");
    Function<JinjaScope, CallArguments> arguments =
        bare ? only(postfix(primary(), start)) : arguments();
    Span span = cursor.since(start);
    return frame -> {
      Object value =
          frame.rendering.weighed(
              JinjaFilters.takesUndefined(name) ? operand.in(frame) : operand.needed(frame));
      CallArguments given = arguments.apply(frame).map(frame.rendering::defined);
      frame.rendering.step(span);
      return JinjaFilters.test(name, value, given) != negated;
    };
  }

  private static Function<JinjaScope, CallArguments> only(Term argument) {
    return frame ->
        new CallArguments(List.of(frame.rendering.weighed(argument.in(frame))), Map.of());
  }
}
