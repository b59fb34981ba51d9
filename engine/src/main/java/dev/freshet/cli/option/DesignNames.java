package dev.freshet.cli.option;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Name;
import java.util.List;

/** Finds what a name on the command line means in a design, or says what it might have meant. */
public final class DesignNames {
  private static final int MOST_LISTED = 30;

  private DesignNames() {}

  public static Name parse(String text) {
    try {
      return Parser.name(text);
    } catch (SqlException _) {
      throw new InputException("'" + text + "' is not a name in SQL.");
    }
  }

  /** A column of a table. Any name is taken where its columns are not known. */
  public static String column(Design design, ObjectId table, String name) {
    List<String> known = DesignColumns.namesOf(design, table);
    if (!known.isEmpty() && !known.contains(name)) {
      throw unknown(table.name() + " has no column " + name + ".", name, known);
    }
    return name;
  }

  public static InputException unknown(String message, String name, List<String> known) {
    String listed =
        known.size() > MOST_LISTED || known.isEmpty()
            ? ""
            : "There are " + String.join(", ", known) + ".";
    return new InputException(
        (message + " " + requireNonNullElse(Suggestions.didYouMean(name, known), listed)).strip());
  }
}
