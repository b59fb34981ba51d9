package dev.freshet.query.stage;

import dev.freshet.diagnostic.ErrorCode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The options of a CSV format. A delimiter, quote or escape that is NONE is empty. */
public record CsvDialect(
    String fieldDelimiter,
    String recordDelimiter,
    String quote,
    String escape,
    String unenclosedEscape,
    long linesToSkip,
    boolean hasHeader,
    boolean skipsBlankLines,
    boolean trims,
    boolean emptyIsNull,
    List<String> nulls) {
  private static final Pattern CODE = Pattern.compile("0[xX](\\p{XDigit}{2})|\\\\([0-7]{3})");

  static CsvDialect of(Options options, List<String> nulls) {
    var dialect =
        new CsvDialect(
            characters(options, "FIELD_DELIMITER", ","),
            characters(options, "RECORD_DELIMITER", "\n"),
            characters(options, "FIELD_OPTIONALLY_ENCLOSED_BY", ""),
            characters(options, "ESCAPE", ""),
            characters(options, "ESCAPE_UNENCLOSED_FIELD", "\\"),
            options.number("SKIP_HEADER", 0),
            options.flag("PARSE_HEADER", false),
            options.flag("SKIP_BLANK_LINES", false),
            options.flag("TRIM_SPACE", false),
            options.flag("EMPTY_FIELD_AS_NULL", true),
            nulls);
    if (!dialect.quote.matches("[\"']?")) {
      throw options.invalid("FIELD_OPTIONALLY_ENCLOSED_BY");
    } else if (dialect.escape.length() > 1 || dialect.unenclosedEscape.length() > 1) {
      throw options.invalid(dialect.escape.length() > 1 ? "ESCAPE" : "ESCAPE_UNENCLOSED_FIELD");
    } else if (dialect.hasHeader && dialect.linesToSkip > 0) {
      throw ErrorCode.INVALID_VALUE.error("SKIP_HEADER is not supported with PARSE_HEADER = TRUE.");
    }
    return dialect;
  }

  private static String characters(Options options, String name, String otherwise) {
    return unescaped(options.text(name, otherwise));
  }

  /** Characters may be given by their codes, and the commonest ones by an escape. */
  public static String unescaped(String text) {
    if (text.equalsIgnoreCase("NONE")) {
      return "";
    }
    return CODE.matcher(text.replace("\\t", "\t").replace("\\r", "\r").replace("\\n", "\n"))
        .replaceAll(code ->
            Matcher.quoteReplacement(
                Character.toString(
                    code.group(1) != null
                        ? Integer.parseInt(code.group(1), 16)
                        : Integer.parseInt(code.group(2), 8))));
  }

  /** A value as a field of a file. Only text is enclosed. */
  public String write(@Nullable String value, boolean isText) {
    if (value == null) {
      return nulls.isEmpty() ? "" : nulls.getFirst();
    } else if (isText && !quote.isEmpty()) {
      String inner =
          escape.isEmpty() ? value.replace(quote, quote + quote) : escaped(value, escape, quote);
      return quote + inner + quote;
    }
    return escaped(value, unenclosedEscape, fieldDelimiter, recordDelimiter);
  }

  private static String escaped(String value, String escape, String... specials) {
    if (escape.isEmpty()) {
      return value;
    }
    String text = value.replace(escape, escape + escape);
    for (String special : specials) {
      text =
          special.isEmpty() || special.equals(escape)
              ? text
              : text.replace(special, escape + special);
    }
    return text;
  }
}
