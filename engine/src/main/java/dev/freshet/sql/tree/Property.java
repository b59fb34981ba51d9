package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.List;
import java.util.Optional;

/**
 * A {@code NAME = value} setting.
 *
 * @param span from the name to the end of the value
 */
public record Property(Identifier name, Value value, Span span) {
  /** A resource monitor's triggers are kept under this name, as in "80 NOTIFY,100 SUSPEND". */
  public static final String TRIGGERS = "TRIGGERS";

  /** EXECUTE AS USER among a graph's defaults is kept under this name. */
  public static final String EXECUTE_AS_USER = "EXECUTE_AS_USER";

  /** A table keeps its clustering key, in brackets, under this name. */
  public static final String CLUSTER_BY = "CLUSTER BY";

  /** The plain values in its brackets, or its one value if it has no brackets. */
  public List<Value> items() {
    return value instanceof Group group ? group.items() : List.of(value);
  }

  /**
   * The value of a setting inside its brackets, as TYPE is in {@code FILE_FORMAT = (TYPE = CSV)}.
   */
  public Optional<String> option(String inner) {
    return value instanceof Group group
        ? group.properties().stream()
            .filter(option -> option.name().text().equals(inner))
            .findFirst()
            .map(option -> option.value().text())
        : Optional.empty();
  }

  /** What stands after the equals sign. */
  public sealed interface Value {
    Span span();

    /**
     * A string without its quotes, a name or keyword folded as an identifier is, else as written.
     */
    String text();
  }

  /** A string in single quotes or {@code $$}. */
  public record Text(String text, Span span) implements Value {}

  /** A number, with its sign. */
  public record Numeral(String text, Span span) implements Value {}

  /** A name, or a keyword such as TRUE, NULL or XSMALL. */
  public record Word(Name name) implements Value {
    @Override
    public Span span() {
      return name.span();
    }

    @Override
    public String text() {
      return name.toString();
    }
  }

  /** A {@code $variable} or a {@code :variable}. */
  public record Variable(Expr expr) implements Value {
    @Override
    public Span span() {
      return expr.span();
    }

    @Override
    public String text() {
      return span().text();
    }
  }

  /** Brackets round plain values, round further properties, or round neither. */
  public record Group(List<Value> items, List<Property> properties, Span span) implements Value {
    @Override
    public String text() {
      return span.text();
    }
  }
}
