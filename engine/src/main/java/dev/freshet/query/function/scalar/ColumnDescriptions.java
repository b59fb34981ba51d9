package dev.freshet.query.function.scalar;

import static dev.freshet.query.function.declare.FunctionParameter.ARRAY;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;
import static java.util.stream.Collectors.joining;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Source;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.sql.Parser;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns the rows of INFER_SCHEMA, as an array of objects, into the column list of a CREATE. */
public final class ColumnDescriptions {
  public static final List<ScalarDeclaration> ALL =
      List.of(
          scalar(
                  "GENERATE_COLUMN_DESCRIPTION(array, kind)",
                  "The columns that INFER_SCHEMA found, as a list for a 'table', an"
                      + " 'external_table' or a 'view'.")
              .form(ReturnTypes.TEXT, ARRAY, TEXT, ColumnDescriptions::of));

  private ColumnDescriptions() {}

  public static String of(VariantArray columns, String kind) {
    return columns.toList().stream().map(column -> describe(column, kind)).collect(joining(",\n"));
  }

  private static String describe(@Nullable Object column, String kind) {
    String name = '"' + part(column, "COLUMN_NAME").replace("\"", "\"\"") + '"';
    return switch (kind.toLowerCase(Locale.ROOT)) {
      case "table" ->
          name
              + " "
              + type(column)
              + (part(column, "NULLABLE").equalsIgnoreCase("false") ? " NOT NULL" : "");
      case "external_table" -> name + " " + type(column) + " AS (" + expression(column) + ")";
      case "view" -> name + " ";
      default ->
          throw ErrorCode.INVALID_VALUE
              .error("invalid value [" + kind + "] for the kind of object")
              .withHint("It is 'table', 'external_table' or 'view'.");
    };
  }

  /** Parsed first, so that it can be nothing but a type. */
  private static String type(@Nullable Object column) {
    return Parser.type(part(column, "TYPE")).span().text();
  }

  private static String expression(@Nullable Object column) {
    return Parser.expression(new Source("EXPRESSION", part(column, "EXPRESSION"))).span().text();
  }

  private static String part(@Nullable Object column, String key) {
    Object part = column instanceof VariantObject object ? object.get(key) : null;
    if (part == null) {
      throw ErrorCode.COMPILATION
          .error("Invalid template: each column needs " + key + ".")
          .withHint("Give it ARRAY_AGG(OBJECT_CONSTRUCT(*)) of the rows of INFER_SCHEMA.");
    }
    return part.toString();
  }
}
