package dev.freshet.query.function.text;

import static dev.freshet.query.function.declare.FunctionParameter.INTEGER;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.ConstantArguments;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.VariantArray;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** LIKE and regular expressions. In each, the pattern is the second argument. */
public final class PatternFunctions {
  private static final FunctionParameter<Long> FIRST = INTEGER.orElse(1L);
  private static final FunctionParameter<Long> GROUP = INTEGER.orElse(Regex.DEFAULT_GROUP);

  /** Declares a function with a pattern that is compiled together with an argument of options. */
  private interface WithPattern<P> {
    ScalarDeclaration declare(ScalarDeclaration function, FunctionParameter<P> pattern);
  }

  public static final List<ScalarDeclaration> ALL =
      List.of(
          like(
              "LIKE(text, pattern [, escape])",
              "Whether the whole text matches a pattern of _ and %.",
              false),
          like("ILIKE(text, pattern [, escape])", "As LIKE, in any letter case.", true),
          regex(
                  "REGEXP_LIKE(text, pattern [, parameters])",
                  "Whether the whole text matches a regular expression.",
                  2,
                  (function, pattern) ->
                      function.form(
                          ReturnTypes.BOOLEAN, TEXT, pattern, (text, regex) -> regex.matches(text)))
              .alias("RLIKE", "REGEXP"),
          regex(
              "REGEXP_COUNT(text, pattern [, position, parameters])",
              "The number of matches.",
              3,
              (function, pattern) ->
                  function.form(
                      ReturnTypes.COUNT,
                      TEXT,
                      pattern,
                      FIRST,
                      (text, regex, position) ->
                          regex.extract(text, position, 1, 0, Integer.MAX_VALUE).size())),
          regex(
              "REGEXP_SUBSTR(text, pattern [, position, occurrence, parameters, group])",
              "A match, or a group of it. NULL if there is none.",
              4,
              (function, pattern) ->
                  function.form(
                      ReturnTypes.TEXT,
                      TEXT,
                      pattern,
                      FIRST,
                      FIRST,
                      GROUP,
                      (text, regex, position, occurrence, group) ->
                          regex.extract(text, position, occurrence, group, 1).stream()
                              .findFirst()
                              .orElse(null))),
          regex(
                  "REGEXP_SUBSTR_ALL(text, pattern [, position, occurrence, parameters, group])",
                  "An array of the matches, or of a group of each.",
                  4,
                  (function, pattern) ->
                      function.form(
                          ReturnTypes.ARRAY,
                          TEXT,
                          pattern,
                          FIRST,
                          FIRST,
                          GROUP,
                          (text, regex, position, occurrence, group) ->
                              VariantArray.of(
                                  regex.extract(
                                      text, position, occurrence, group, Integer.MAX_VALUE))))
              .alias("REGEXP_EXTRACT_ALL"),
          regex(
              "REGEXP_INSTR(text, pattern [, position, occurrence, option, parameters, group])",
              "Where a match starts, or with option 1 the place after it. 0 if there is none.",
              5,
              (function, pattern) ->
                  function.form(
                      ReturnTypes.COUNT,
                      TEXT,
                      pattern,
                      FIRST,
                      FIRST,
                      INTEGER.orElse(0L),
                      GROUP,
                      (text, regex, position, occurrence, option, group) ->
                          regex.locate(text, position, occurrence, option != 0, group))),
          regex(
              "REGEXP_REPLACE(text, pattern [, replacement, position, occurrence, parameters])",
              "The text with every match, or one, replaced.",
              5,
              (function, pattern) ->
                  function.form(
                      ReturnTypes.TEXT,
                      TEXT,
                      pattern,
                      TEXT.orElse(""),
                      FIRST,
                      INTEGER.orElse(0L),
                      (text, regex, replacement, position, occurrence) ->
                          regex.replace(text, replacement, position, occurrence))));

  private PatternFunctions() {}

  private static ScalarDeclaration like(String signature, String doc, boolean ignoreCase) {
    return withOptions(
        scalar(signature, doc),
        2,
        escape ->
            TEXT.compiled(
                LikePattern.class, pattern -> new LikePattern(pattern, escape, ignoreCase)),
        (function, pattern) ->
            function.form(ReturnTypes.BOOLEAN, TEXT, pattern, (text, like) -> like.matches(text)));
  }

  private static ScalarDeclaration regex(
      String signature, String doc, int parametersAt, WithPattern<Regex> body) {
    return withOptions(
        scalar(signature, doc),
        parametersAt,
        parameters -> TEXT.compiled(Regex.class, pattern -> new Regex(pattern, parameters)),
        body);
  }

  /** Takes the options out of the arguments first, so that a constant pattern is compiled once. */
  private static <P> ScalarDeclaration withOptions(
      ScalarDeclaration function,
      int optionsAt,
      Function<String, FunctionParameter<P>> pattern,
      WithPattern<P> body) {
    return function.binder(arguments -> {
      List<Operand> rest = new ArrayList<>(arguments);
      String options = "";
      if (optionsAt < rest.size()) {
        options = ConstantArguments.text(function.signature().name(), arguments, optionsAt);
        rest.remove(optionsAt);
      }
      return body.declare(function, pattern.apply(options)).bind(rest);
    });
  }
}
