package dev.freshet.query.function.declare;

import dev.freshet.query.expr.Operand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The declaration of an aggregate function. */
public record AggregateDeclaration(
    Signature signature, String doc, List<String> aliases, Binder binder)
    implements FunctionDeclaration, AggregateFunction {
  /** Gives the call, or null if it does not take arguments of these types. */
  @FunctionalInterface
  public interface Binder {
    @Nullable BoundAggregate bind(List<Operand> arguments);
  }

  public static AggregateDeclaration aggregate(String signature, String doc, Binder binder) {
    return new AggregateDeclaration(Signature.of(signature), doc, List.of(), binder);
  }

  public AggregateDeclaration alias(String... names) {
    return new AggregateDeclaration(signature, doc, List.of(names), binder);
  }

  @Override
  public BoundAggregate bind(List<Operand> arguments) {
    signature.checkCount(arguments);
    BoundAggregate call = binder.bind(arguments);
    if (call == null) {
      throw Signature.wrongTypes(signature.name(), arguments);
    }
    return call;
  }
}
