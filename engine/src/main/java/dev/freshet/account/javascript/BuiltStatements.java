package dev.freshet.account.javascript;

import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.JavaScript;
import dev.freshet.sql.tree.Statement;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** Parses the SQL that procedures build, and keeps it, so that its plans serve again. */
final class BuiltStatements {
  private static final int MOST_KEPT = 2048;

  private final Map<Key, Statement> kept = new HashMap<>();

  private record Key(String sql, Span runAt) {}

  /** The statement in a text that a body runs at a place. */
  Statement parse(String sql, JavaScript body, Span runAt) {
    if (kept.size() == MOST_KEPT) {
      kept.clear();
    }
    return kept.computeIfAbsent(
        new Key(sql, runAt), _ -> onlyStatement(sourceOf(sql, body, runAt)));
  }

  private static Statement onlyStatement(Source source) {
    try {
      return Parser.statement(source);
    } catch (SqlException error) {
      Parser.requireOneStatement(source);
      throw error;
    }
  }

  /** It comes from the nearest literal that can have given it, or else from where it is run. */
  private static Source sourceOf(String sql, JavaScript body, Span runAt) {
    int here = runAt.origin().end();
    return body.literals().stream()
        .flatMap(literal -> literal.asOriginOf(sql).stream())
        // Unsigned, so that one above comes before any below.
        .min(
            Comparator.comparingLong(
                source -> Integer.toUnsignedLong(here - source.whole().origin().start())))
        .orElseGet(() -> Source.built(sql, _ -> runAt));
  }
}
