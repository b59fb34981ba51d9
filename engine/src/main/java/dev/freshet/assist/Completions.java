package dev.freshet.assist;

import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What could be typed at a caret, best first.
 *
 * @param start where the text that a proposal replaces begins; it ends at the caret
 */
public record Completions(int start, List<Proposal> proposals) {
  private static final Set<String> BEFORE_TABLE =
      Set.of("FROM", "JOIN", "INTO", "USING", "TABLE", "VIEW");
  private static final Pattern STREAM_ARGUMENT =
      Pattern.compile("(?i)SYSTEM\\$STREAM_\\w+\\s*\\(\\s*'([\\w$.]*)$");

  /** What a proposal is. */
  public enum Kind {
    COLUMN,
    VARIABLE,
    OBJECT,
    FUNCTION,
    KEYWORD
  }

  /** Some text, with a type or a signature to show beside it. */
  public record Proposal(String text, Kind kind, String detail) {}

  public static Completions at(Caret caret) {
    Optional<Token> touched = caret.touched();
    if (touched.isEmpty() || touched.get().kind() == Token.Kind.WORD) {
      int start = touched.map(token -> token.span().start()).orElse(caret.offset());
      String typed =
          touched.map(token -> token.text().substring(0, caret.offset() - start)).orElse("");
      return new Completions(start, matching(candidates(caret), typed));
    }
    Span span = touched.get().span();
    String text = span.source().text();
    String line = text.substring(text.lastIndexOf('\n', span.start()) + 1, caret.offset());
    Matcher argument = STREAM_ARGUMENT.matcher(line);
    if (touched.get().kind() != Token.Kind.COMMENT && argument.find()) {
      return new Completions(
          caret.offset() - argument.group(1).length(),
          matching(
              objects(caret, List.of(), object -> object.kind() == ObjectKind.STREAM),
              argument.group(1)));
    }
    return new Completions(caret.offset(), List.of());
  }

  private static Stream<Proposal> candidates(Caret caret) {
    List<String> qualifier = caret.qualifier();
    List<Token> behind = caret.behind().stream().skip(2L * qualifier.size()).toList();
    Optional<ObjectKind> family = expectedObject(behind);
    if (family.isPresent()) {
      return objects(caret, qualifier, object -> object.id().family() == family.get());
    }
    if (!qualifier.isEmpty()) {
      return columns(
          TablesInScope.at(caret).stream()
              .filter(input -> input.name().equals(qualifier.getLast())));
    }
    if (follows(behind, "::")) {
      return Keywords.types().stream().map(type -> new Proposal(type, Kind.KEYWORD, "type"));
    }
    if (follows(behind, ":")) {
      return variables(caret);
    }
    return Stream.of(
            columns(TablesInScope.at(caret).stream()),
            Keywords.all().stream().map(word -> new Proposal(word, Kind.KEYWORD, "")),
            FunctionHelp.ALL.stream()
                .map(function ->
                    new Proposal(function.name(), Kind.FUNCTION, function.parameters())))
        .flatMap(Function.identity());
  }

  /** The family of object that must come after some tokens, given nearest first. */
  static Optional<ObjectKind> expectedObject(List<Token> behind) {
    if (behind.isEmpty()) {
      return Optional.empty();
    }
    Token last = behind.getFirst();
    List<Token> earlier = behind.subList(1, behind.size());
    boolean inAfterList =
        last.is(",")
            && behind.stream()
                .dropWhile(token ->
                    token.is(",") || token.is(".") || (token.isName() && !token.is("AFTER")))
                .limit(1)
                .anyMatch(token -> token.is("AFTER"));
    if (last.is("AFTER")
        || inAfterList
        || (last.is("=") && (follows(earlier, "FINALIZE") || follows(earlier, "FINALIZER")))) {
      return Optional.of(ObjectKind.TASK);
    }
    if (last.is("=") && follows(earlier, "WAREHOUSE")) {
      return Optional.of(ObjectKind.WAREHOUSE);
    }
    if (last.is("CALL")) {
      return Optional.of(ObjectKind.PROCEDURE);
    }
    boolean isTable =
        (last.isAny(BEFORE_TABLE) && !follows(earlier, "DISTINCT"))
            || (last.is("UPDATE") && !follows(earlier, "THEN"));
    return isTable ? Optional.of(ObjectKind.TABLE) : Optional.empty();
  }

  private static boolean follows(List<Token> behind, String text) {
    return !behind.isEmpty() && behind.getFirst().is(text);
  }

  private static Stream<Proposal> objects(
      Caret caret, List<String> qualifier, Predicate<DesignObject> wanted) {
    Scope scope = caret.scope();
    return caret.design().objects().stream()
        .filter(wanted)
        .filter(object ->
            Collections.indexOfSubList(object.id().parts().reversed(), qualifier.reversed()) == 1
                || qualifier.isEmpty())
        .map(object ->
            new Proposal(
                qualifier.isEmpty() ? scope.nameOf(object.id()) : Scope.spell(object.name()),
                Kind.OBJECT,
                object.noun()));
  }

  private static Stream<Proposal> columns(Stream<TablesInScope.Input> inputs) {
    return inputs
        .flatMap(input -> input.columns().stream())
        .map(column ->
            new Proposal(
                column.name().startsWith("METADATA$") ? column.name() : Scope.spell(column.name()),
                Kind.COLUMN,
                column.type()));
  }

  /** A name counts as declared if it follows LET, or if a type or {@code :=} follows it. */
  private static Stream<Proposal> variables(Caret caret) {
    List<Token> tokens = caret.routineSoFar();
    return IntStream.range(1, Math.max(1, tokens.size() - 1))
        .filter(i ->
            tokens.get(i).isName()
                && !tokens.get(i).is("RETURNS")
                && (tokens.get(i - 1).is("LET")
                    || tokens.get(i + 1).is(":=")
                    || tokens.get(i + 1).isAny(Keywords.types()))
                && !tokens.get(i).isAny(Keywords.types()))
        .mapToObj(i -> new Proposal(Scope.spell(tokens.get(i).text()), Kind.VARIABLE, "variable"));
  }

  /** Those that start with what was typed, and then those in which a later word does. */
  private static List<Proposal> matching(Stream<Proposal> candidates, String typed) {
    String wanted = typed.toUpperCase(Locale.ROOT);
    Pattern laterWord = Pattern.compile("[_$.\"]" + Pattern.quote(wanted));
    Predicate<Proposal> starts =
        proposal -> proposal.text().toUpperCase(Locale.ROOT).startsWith(wanted);
    Set<String> seen = new HashSet<>();
    return candidates
        .filter(proposal ->
            starts.test(proposal)
                || laterWord.matcher(proposal.text().toUpperCase(Locale.ROOT)).find())
        .filter(proposal -> seen.add(proposal.text()))
        .sorted(
            Comparator.comparing((Proposal proposal) -> !proposal.text().equalsIgnoreCase(typed))
                .thenComparing(proposal -> proposal.kind().compareTo(Kind.FUNCTION) >= 0)
                .thenComparing(starts.negate()::test))
        .toList();
  }
}
