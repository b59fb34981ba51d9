package dev.freshet.query.stage;

import dev.freshet.datafile.FileRecord;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts CSV as Snowflake does. No library has its delimiters of any length, its two escapes, and its
 * way of going on after a bad record.
 */
final class CsvReader {
  private final String text;
  private final CsvDialect dialect;
  private int at;
  private int line = 1;
  private int linesCountedTo;

  CsvReader(String text, CsvDialect dialect) {
    this.text = text;
    this.dialect = dialect;
  }

  List<FileRecord> records() {
    for (long skipped = 0; skipped < dialect.linesToSkip() && at < text.length(); skipped++) {
      skipRecord();
    }
    List<FileRecord> records = new ArrayList<>();
    while (at < text.length()) {
      if (dialect.skipsBlankLines() && recordDelimiter() > 0) {
        skipRecord();
      } else {
        records.add(record());
      }
    }
    return records;
  }

  private FileRecord record() {
    int start = at;
    for (; linesCountedTo < start; linesCountedTo++) {
      line += text.charAt(linesCountedTo) == '\n' ? 1 : 0;
    }
    List<@Nullable Object> fields = new ArrayList<>();
    List<Integer> starts = new ArrayList<>();
    try {
      do {
        starts.add(at - start + 1);
        skipSpaces();
        fields.add(accept(dialect.quote()) ? enclosed() : unenclosed());
      } while (recordDelimiter() == 0 && accept(dialect.fieldDelimiter()));
      return new FileRecord(line, fields, starts, null);
    } catch (SqlException problem) {
      return FileRecord.unreadable(line, problem);
    } finally {
      skipRecord();
    }
  }

  private @Nullable String unenclosed() {
    int start = at;
    var value = new StringBuilder();
    while (!atFieldEnd()) {
      if (!takeEscaped(
          value, dialect.unenclosedEscape(), dialect.fieldDelimiter(), dialect.recordDelimiter())) {
        value.append(text.charAt(at++));
      }
    }
    String written = trimmed(text.substring(start, at));
    boolean isNull =
        dialect.nulls().contains(written) || (written.isEmpty() && dialect.emptyIsNull());
    return isNull ? null : trimmed(value.toString());
  }

  private @Nullable String enclosed() {
    String quote = dialect.quote();
    var value = new StringBuilder();
    while (true) {
      if (at >= text.length()) {
        throw ErrorCode.BAD_FILE.error(
            "matching enclosing character '" + quote + "' not found before end of file");
      } else if (accept(quote)) {
        if (!accept(quote)) {
          break;
        }
        value.append(quote);
      } else if (!takeEscaped(value, dialect.escape(), quote)) {
        value.append(text.charAt(at++));
      }
    }
    skipSpaces();
    if (!atFieldEnd()) {
      throw ErrorCode.BAD_DELIMITER.error(
          "Found character '"
              + text.charAt(at)
              + "' instead of field delimiter '"
              + dialect.fieldDelimiter()
              + "'");
    }
    return dialect.nulls().contains(value.toString()) ? null : value.toString();
  }

  /** An escape counts only before itself or something special. */
  private boolean takeEscaped(StringBuilder value, String escape, String... specials) {
    int start = at;
    if (!accept(escape)) {
      return false;
    }
    int escaped = at;
    if (accept(escape) || Arrays.stream(specials).anyMatch(this::accept)) {
      value.append(text, escaped, at);
      return true;
    }
    at = start;
    return false;
  }

  private String trimmed(String value) {
    return dialect.trims() ? value.strip() : value;
  }

  private void skipSpaces() {
    while (dialect.trims() && !atFieldEnd() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private void skipRecord() {
    while (at < text.length() && recordDelimiter() == 0) {
      at++;
    }
    at += recordDelimiter();
  }

  private boolean atFieldEnd() {
    return at >= text.length() || sees(dialect.fieldDelimiter()) || recordDelimiter() > 0;
  }

  /** The length of the record delimiter that comes next, or 0. A newline may follow a return. */
  private int recordDelimiter() {
    String delimiter = dialect.recordDelimiter();
    return sees(delimiter) ? delimiter.length() : delimiter.equals("\n") && sees("\r\n") ? 2 : 0;
  }

  private boolean sees(String expected) {
    return !expected.isEmpty() && text.startsWith(expected, at);
  }

  private boolean accept(String expected) {
    boolean found = sees(expected);
    at += found ? expected.length() : 0;
    return found;
  }
}
