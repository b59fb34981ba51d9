package dev.freshet.account.history;

import static java.util.stream.Collectors.joining;

import dev.freshet.diagnostic.Source;
import dev.freshet.sql.token.Lexer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Picks out the built statements that may name something new. */
final class BuiltStatementFilter {
  private static final int MOST_OF_A_TASK = 1000;
  private static final int MOST_RECENT = 4096;

  private final Set<BuiltStatement> recent = new HashSet<>();
  private final Map<Long, Set<List<String>>> formsByTask = new HashMap<>();

  boolean isNew(BuiltStatement built) {
    if (recent.size() == MOST_RECENT) {
      recent.clear();
    }
    Set<List<String>> forms = formsByTask.computeIfAbsent(built.task().id(), _ -> new HashSet<>());
    return forms.size() < MOST_OF_A_TASK
        && recent.add(built)
        && forms.add(List.of(built.database(), built.schema(), withoutConstants(built.sql())));
  }

  private static String withoutConstants(String sql) {
    return Lexer.tokens(new Source("statement", sql)).stream()
        .map(token ->
            switch (token.kind()) {
              case STRING, DOLLAR_STRING, NUMBER, BINARY, COMMENT -> "";
              case LOCATION -> token.text().replaceFirst("/.*", "");
              default -> token.text();
            })
        .collect(joining(" "));
  }
}
