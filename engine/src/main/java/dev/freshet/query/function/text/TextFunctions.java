package dev.freshet.query.function.text;

import static dev.freshet.query.function.declare.FunctionParameter.BINARY;
import static dev.freshet.query.function.declare.FunctionParameter.INTEGER;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;
import static dev.freshet.query.function.text.BinaryOverloads.alsoBinary;
import static java.util.stream.Collectors.joining;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Coercions;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.CodePoints;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.function.declare.Overload;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.sql.tree.Expr.Operator;
import dev.freshet.value.Bytes;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantArray;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Functions that measure, cut, join and change text. */
public final class TextFunctions {
  private static final long NO_LIMIT = Integer.MAX_VALUE;
  private static final FunctionParameter<String> BLANK_BY_DEFAULT = TEXT.orElse(" ");
  private static final String WORD_DELIMITERS = " \t\n\r\f!?@\"^#$&~_,.:;+-*%/|\\[](){}<>";

  public static final List<ScalarDeclaration> ALL =
      List.of(
          scalar(
                  "LENGTH(text)",
                  "The number of characters in a text, or of bytes in a binary value.")
              .alias("LEN", "CHAR_LENGTH", "CHARACTER_LENGTH")
              .form(ReturnTypes.COUNT, TEXT, CodePoints::length)
              .form(ReturnTypes.COUNT, BINARY, Bytes::length),
          scalar("OCTET_LENGTH(text)", "The number of bytes, in UTF-8.")
              .form(ReturnTypes.COUNT, FunctionParameter.BYTES, Bytes::length),
          scalar("BIT_LENGTH(text)", "The number of bits, in UTF-8.")
              .form(ReturnTypes.COUNT, FunctionParameter.BYTES, bytes -> 8L * bytes.length()),
          scalar("RTRIMMED_LENGTH(text)", "The number of characters before any blanks at the end.")
              .form(
                  ReturnTypes.COUNT,
                  TEXT,
                  text -> CodePoints.length(CodePoints.trimEnd(text, " "))),
          scalar("UPPER(text)", "The text in upper case.")
              .form(ReturnTypes.TEXT, TEXT, text -> text.toUpperCase(Locale.ROOT)),
          scalar("LOWER(text)", "The text in lower case.")
              .form(ReturnTypes.TEXT, TEXT, text -> text.toLowerCase(Locale.ROOT)),
          scalar(
                  "INITCAP(text [, delimiters])",
                  "The text with only the first letter of each word in upper case.")
              .form(ReturnTypes.TEXT, TEXT, TEXT.orElse(WORD_DELIMITERS), CodePoints::capitalize),
          scalar("CONCAT(text, ...)", "The arguments joined, or NULL if any is NULL.")
              .binder(TextFunctions::concat),
          alsoBinary(
              scalar(
                      "CONCAT_WS(separator, text, ...)",
                      "The texts joined by a separator, or NULL if any is NULL.")
                  .binder(TextFunctions::concatWithSeparator)),
          scalar(
                  "SUBSTR(text, position [, length])",
                  "The part that starts at a position. A negative one counts from the end.")
              .alias("SUBSTRING")
              .form(
                  ReturnTypes.TEXT, TEXT, INTEGER, INTEGER.orElse(NO_LIMIT), CodePoints::substring)
              .form(
                  ReturnTypes.BINARY,
                  BINARY,
                  INTEGER,
                  INTEGER.orElse(NO_LIMIT),
                  TextFunctions::slice),
          scalar("LEFT(text, length)", "The first characters.")
              .form(
                  ReturnTypes.TEXT,
                  TEXT,
                  INTEGER,
                  (text, length) -> CodePoints.substring(text, 1, length))
              .form(
                  ReturnTypes.BINARY, BINARY, INTEGER, (bytes, length) -> slice(bytes, 1, length)),
          scalar("RIGHT(text, length)", "The last characters.")
              .form(
                  ReturnTypes.TEXT,
                  TEXT,
                  INTEGER,
                  (text, length) ->
                      text.substring(CodePoints.offset(text, CodePoints.length(text) - length)))
              .form(
                  ReturnTypes.BINARY,
                  BINARY,
                  INTEGER,
                  (bytes, length) -> slice(bytes, -Math.min(length, bytes.length()), length)),
          scalar(
                  "TRIM(text [, characters])",
                  "The text without blanks, or the given characters, at either end.")
              .form(
                  ReturnTypes.TEXT,
                  TEXT,
                  BLANK_BY_DEFAULT,
                  (text, cut) -> CodePoints.trimEnd(CodePoints.trimStart(text, cut), cut)),
          scalar(
                  "LTRIM(text [, characters])",
                  "The text without blanks, or the given characters, at its start.")
              .form(ReturnTypes.TEXT, TEXT, BLANK_BY_DEFAULT, CodePoints::trimStart),
          scalar(
                  "RTRIM(text [, characters])",
                  "The text without blanks, or the given characters, at its end.")
              .form(ReturnTypes.TEXT, TEXT, BLANK_BY_DEFAULT, CodePoints::trimEnd),
          alsoBinary(
              scalar(
                      "LPAD(text, length [, padding])",
                      "The text padded on the left, or cut, to a length.")
                  .form(
                      ReturnTypes.TEXT,
                      TEXT,
                      INTEGER,
                      BLANK_BY_DEFAULT,
                      (text, length, pad) ->
                          CodePoints.padding(text, length, pad)
                              + CodePoints.substring(text, 1, length)),
              0,
              2),
          alsoBinary(
              scalar(
                      "RPAD(text, length [, padding])",
                      "The text padded on the right, or cut, to a length.")
                  .form(
                      ReturnTypes.TEXT,
                      TEXT,
                      INTEGER,
                      BLANK_BY_DEFAULT,
                      (text, length, pad) ->
                          CodePoints.substring(text, 1, length)
                              + CodePoints.padding(text, length, pad)),
              0,
              2),
          scalar(
                  "REPLACE(text, part [, replacement])",
                  "The text with each occurrence of a part replaced or removed.")
              .form(
                  ReturnTypes.TEXT,
                  TEXT,
                  TEXT,
                  TEXT.orElse(""),
                  (text, part, replacement) ->
                      part.isEmpty() ? text : text.replace(part, replacement)),
          scalar("TRANSLATE(text, from, to)", "The text with characters swapped one for one.")
              .form(ReturnTypes.TEXT, TEXT, TEXT, TEXT, CodePoints::translate),
          alsoBinary(
              scalar(
                      "INSERT(text, position, length, replacement)",
                      "The text with a stretch replaced.")
                  .form(
                      ReturnTypes.TEXT,
                      TEXT,
                      INTEGER,
                      INTEGER,
                      TEXT,
                      (text, position, length, replacement) ->
                          CodePoints.substring(text, 1, position - 1)
                              + replacement
                              + CodePoints.substring(text, position + length, NO_LIMIT)),
              0,
              3),
          alsoBinary(
              scalar("REVERSE(text)", "The characters in reverse order.")
                  .form(
                      ReturnTypes.TEXT,
                      TEXT,
                      text -> new StringBuilder(text).reverse().toString())),
          scalar("REPEAT(text, times)", "The text several times over.")
              .form(ReturnTypes.TEXT, TEXT, INTEGER, CodePoints::repeat),
          scalar("SPACE(length)", "A run of blanks.")
              .form(ReturnTypes.TEXT, INTEGER, length -> CodePoints.repeat(" ", length)),
          alsoBinary(
              scalar(
                      "POSITION(part, text [, start])",
                      "Where a part first occurs, from 1, or 0 if it does not.")
                  .alias("CHARINDEX")
                  .form(ReturnTypes.COUNT, TEXT, TEXT, INTEGER.orElse(1L), CodePoints::position),
              0,
              1),
          alsoBinary(
              scalar("CONTAINS(text, part)", "Whether the part occurs in the text.")
                  .form(ReturnTypes.BOOLEAN, TEXT, TEXT, String::contains)),
          alsoBinary(
              scalar("STARTSWITH(text, prefix)", "Whether the text starts with the prefix.")
                  .form(ReturnTypes.BOOLEAN, TEXT, TEXT, String::startsWith)),
          alsoBinary(
              scalar("ENDSWITH(text, suffix)", "Whether the text ends with the suffix.")
                  .form(ReturnTypes.BOOLEAN, TEXT, TEXT, String::endsWith)),
          scalar("SPLIT(text, separator)", "An array of the parts between separators.")
              .form(
                  ReturnTypes.ARRAY,
                  TEXT,
                  TEXT,
                  (text, separator) -> VariantArray.of(CodePoints.split(text, separator))),
          scalar(
                  "SPLIT_PART(text, separator, number)",
                  "One part, counted from 1, or from the end if negative. Empty if there is none.")
              .form(ReturnTypes.TEXT, TEXT, TEXT, INTEGER, TextFunctions::splitPart),
          scalar(
                  "STRTOK(text [, delimiters, number])",
                  "One token, where each character of the delimiters ends one. NULL if there is"
                      + " none.")
              .form(
                  ReturnTypes.TEXT,
                  TEXT,
                  BLANK_BY_DEFAULT,
                  INTEGER.orElse(1L),
                  TextFunctions::token),
          scalar("STRTOK_TO_ARRAY(text [, delimiters])", "An array of the tokens.")
              .form(
                  ReturnTypes.ARRAY,
                  TEXT,
                  BLANK_BY_DEFAULT,
                  (text, delimiters) -> VariantArray.of(CodePoints.tokens(text, delimiters))),
          scalar("ASCII(text)", "The first byte of the text in UTF-8, or 0 if it is empty.")
              .form(
                  ReturnTypes.COUNT,
                  FunctionParameter.BYTES,
                  bytes -> bytes.length() == 0 ? 0 : Byte.toUnsignedInt(bytes.toArray()[0])),
          scalar("UNICODE(text)", "The code point of the first character, or 0 if there is none.")
              .form(ReturnTypes.COUNT, TEXT, text -> text.isEmpty() ? 0 : text.codePointAt(0)),
          scalar("CHR(code_point)", "The character of a code point.")
              .alias("CHAR")
              .form(ReturnTypes.type(SqlType.text(1)), INTEGER, TextFunctions::character),
          scalar(
                  "EDITDISTANCE(a, b [, limit])",
                  "The number of characters to insert, delete or replace to turn one text into the"
                      + " other.")
              .form(
                  ReturnTypes.COUNT,
                  TEXT,
                  TEXT,
                  INTEGER.orElse(NO_LIMIT),
                  (a, b, limit) -> Math.min(CodePoints.editDistance(a, b), Math.max(limit, 0))));

  private TextFunctions() {}

  private static Operand concat(List<Operand> arguments) {
    Operand first = arguments.getFirst();
    if (arguments.size() == 1) {
      return BINARY.accepts().test(first.type()) ? first : Coercions.cast(first, SqlType.TEXT);
    }
    return arguments.stream()
        .skip(1)
        .reduce(first, (a, b) -> Operators.binary(Operator.CONCAT, a, b));
  }

  private static @Nullable Operand concatWithSeparator(List<Operand> arguments) {
    Overload.Body join =
        values ->
            Arrays.stream(values).skip(1).map(TEXT::read).collect(joining(TEXT.read(values[0])));
    return new Overload(ReturnTypes.TEXT, Collections.nCopies(arguments.size(), TEXT), join)
        .bind(arguments);
  }

  private static Bytes slice(Bytes bytes, long position, long length) {
    int start = CodePoints.start(position, bytes.length());
    return bytes.slice(start, Math.clamp(start + length, start, bytes.length()));
  }

  private static String splitPart(String text, String separator, long number) {
    List<String> parts = CodePoints.split(text, separator);
    long index = number < 0 ? parts.size() + number : Math.max(number - 1, 0);
    return index >= 0 && index < parts.size() ? parts.get((int) index) : "";
  }

  private static @Nullable String token(String text, String delimiters, long number) {
    List<String> tokens = CodePoints.tokens(text, delimiters);
    return number >= 1 && number <= tokens.size() ? tokens.get((int) number - 1) : null;
  }

  private static String character(long code) {
    boolean isSurrogate = code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE;
    if (code < 0 || code > Character.MAX_CODE_POINT || isSurrogate) {
      throw ErrorCode.EXECUTION.error("Invalid character code " + code + " in the CHR input");
    }
    return Character.toString((int) code);
  }
}
