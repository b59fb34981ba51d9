package dev.freshet.query.function.declare;

import java.util.List;

/** What every built-in function declares, whatever its kind. */
public sealed interface FunctionDeclaration
    permits ScalarDeclaration, AggregateDeclaration, WindowDeclaration {
  Signature signature();

  String doc();

  List<String> aliases();
}
