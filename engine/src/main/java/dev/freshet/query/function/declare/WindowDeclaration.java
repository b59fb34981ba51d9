package dev.freshet.query.function.declare;

import dev.freshet.query.expr.Operand;
import java.util.List;

/** The declaration of a window function. */
public record WindowDeclaration(Signature signature, String doc, boolean needsOrder, Binder binder)
    implements FunctionDeclaration, WindowFunction {
  @FunctionalInterface
  public interface Binder {
    BoundWindow bind(List<Operand> arguments, boolean ignoreNulls);
  }

  public static WindowDeclaration window(String signature, String doc, Binder binder) {
    return new WindowDeclaration(Signature.of(signature), doc, true, binder);
  }

  public WindowDeclaration orderOptional() {
    return new WindowDeclaration(signature, doc, false, binder);
  }

  @Override
  public List<String> aliases() {
    return List.of();
  }

  @Override
  public BoundWindow bind(List<Operand> arguments, boolean ignoreNulls) {
    signature.checkCount(arguments);
    return binder.bind(arguments, ignoreNulls);
  }
}
