package dev.freshet.assist;

import dev.freshet.account.Account;
import dev.freshet.query.function.Functions;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A function of any kind, as the editor describes it. */
record FunctionHelp(String name, String parameters, String doc) {
  static final List<FunctionHelp> ALL =
      Stream.concat(
              Functions.all().stream()
                  .flatMap(function ->
                      Stream.concat(Stream.of(function.name()), function.aliases().stream())
                          .map(name -> of(name, function.signature(), function.doc()))),
              Account.systemFunctions().stream()
                  .map(function -> of(function.name(), function.signature(), function.doc())))
          .sorted(Comparator.comparing(FunctionHelp::name))
          .toList();

  private static FunctionHelp of(String name, String signature, String doc) {
    return new FunctionHelp(name, signature.substring(signature.indexOf('(')), doc);
  }
}
