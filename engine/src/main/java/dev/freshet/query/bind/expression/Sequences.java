package dev.freshet.query.bind.expression;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.Access;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.storage.Counter;
import dev.freshet.value.SqlType;
import java.util.List;

/** Binds NEXTVAL. */
public final class Sequences {
  private Sequences() {}

  static Operand nextValue(List<String> name, QueryContext context) {
    CatalogObject sequence =
        context
            .names()
            .find(ObjectKind.SEQUENCE, name)
            .orElseThrow(() ->
                ErrorCode.INVALID_IDENTIFIER.error(
                    "invalid identifier '" + String.join(".", name) + ".NEXTVAL'"));
    context.names().require(Access.USAGE, sequence);
    return counting(
        counterOf(sequence), setting(sequence, "START"), setting(sequence, "INCREMENT"));
  }

  public static Counter counterOf(CatalogObject sequence) {
    return new Counter(sequence.id(), 0);
  }

  /** A sequence's START or INCREMENT. */
  public static long setting(CatalogObject sequence, String property) {
    return Long.parseLong(requireNonNullElse(sequence.property(property), "1"));
  }

  public static Operand counting(Counter counter, long start, long step) {
    return new Operand(
        SqlType.INTEGER,
        (_, environment) -> Execution.of(environment).host().storage().next(counter, start, step),
        new Term.Call("NEXTVAL", Term.Kind.CHANCE, List.of(), SqlType.INTEGER));
  }
}
