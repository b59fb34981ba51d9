package dev.freshet.datafile.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.freshet.diagnostic.InputException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the separator and the header of a CSV file, and reads the rows below. */
final class CsvRows {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

  /** A last line that shows an open quote, since the reader lets one run to the end. */
  private static final String END = "\0end\0";

  private record Header(char separator, int line, List<String> names) {}

  private CsvRows() {}

  static UserTable read(String name, String text, String anchor) {
    Header header = header(name, text, anchor);
    List<UserTable.Row> rows = new ArrayList<>();
    try {
      records(text + "\n" + END, header.line(), header.separator())
          .skip(1)
          .forEach(record -> {
            List<String> cells = cells(record);
            int line = (int) record.getStartingLineNumber();
            if (cells.equals(List.of(END))) {
              return;
            } else if (!cells.isEmpty() && cells.getLast().endsWith(END)) {
              throw openQuote(name, line);
            } else if (cells.size() > header.names().size()) {
              throw new InputException(
                  name
                      + ":"
                      + line
                      + ": This row has "
                      + cells.size()
                      + " values, and the header has "
                      + header.names().size()
                      + ". Put quotes round a value that holds '"
                      + header.separator()
                      + "'.");
            }
            // Files that were joined together repeat their header.
            if (!cells.isEmpty() && !cells.equals(header.names())) {
              List<@Nullable Object> values = new ArrayList<>();
              cells.forEach(cell -> values.add(cell.isEmpty() ? null : cell));
              rows.add(new UserTable.Row(line, values));
            }
          });
    } catch (CsvParseException _) {
      throw openQuote(name, 1 + (rows.isEmpty() ? header.line() : rows.getLast().line()));
    }
    return new UserTable(name, header.names(), rows);
  }

  private static InputException openQuote(String name, int line) {
    return new InputException(
        name
            + ":"
            + line
            + ": A quote does not close where its value ends. Inside quotes, write a quote twice.");
  }

  /** Each line is tried by itself, so that a stray quote in a title hides nothing. */
  private static Header header(String name, String text, String anchor) {
    String wanted = UserTable.folded(anchor);
    Iterator<String> lines = text.lines().iterator();
    for (int number = 1; lines.hasNext(); number++) {
      String line = lines.next();
      if (UserTable.folded(line).contains(wanted)) {
        for (char separator : SEPARATORS) {
          List<String> names = namesIn(line, separator);
          if (names.stream().map(UserTable::folded).anyMatch(wanted::equals)) {
            return new Header(separator, number, names);
          }
        }
      }
    }
    throw new InputException(
        name + ": No row has a column " + anchor + ". The file needs a header that names it.");
  }

  private static List<String> namesIn(String line, char separator) {
    try {
      return records(line, 1, separator).findFirst().map(CsvRows::cells).orElse(List.of());
    } catch (CsvParseException _) {
      return List.of();
    }
  }

  private static Stream<CsvRecord> records(String text, int firstLine, char separator) {
    CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .trimWhitespacesAroundQuotes(true)
            .ofCsvRecord(text);
    reader.skipLines(firstLine - 1);
    return reader.stream();
  }

  /** Without the blanks round each, and without the empty ones at the end. */
  private static List<String> cells(CsvRecord record) {
    List<String> cells = new ArrayList<>(record.getFields());
    cells.replaceAll(cell -> cell.replaceAll("^[\\h\\s]+|[\\h\\s]+$", ""));
    while (!cells.isEmpty() && cells.getLast().isEmpty()) {
      cells.removeLast();
    }
    return cells;
  }
}
