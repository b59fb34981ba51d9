package dev.freshet.diagnostic;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement failed: as it would in Snowflake, or because Freshet cannot simulate it. */
public final class SqlException extends RuntimeException {
  /** Whose limit was met. */
  public enum Kind {
    /** Snowflake would fail too. */
    SNOWFLAKE,
    /** Valid in Snowflake, but Freshet cannot simulate it. */
    UNSUPPORTED
  }

  /** What code may know about an error beyond its code, so that none has to read the message. */
  public sealed interface Detail {}

  /** What Freshet cannot simulate. */
  private record Feature(String name) implements Detail {}

  /** The name that a misspelt one was probably meant to be. */
  public record Suggestion(String meant) implements Detail {}

  /** A key that a JSON object has twice. */
  public record DuplicateKey(String key) implements Detail {}

  private final Kind kind;
  private final String code;
  private final String sqlState;
  private final String text;
  private final transient @Nullable Span span;
  private final @Nullable String hint;
  private final transient List<Detail> details;

  public SqlException(String code, String sqlState, String message) {
    this(Kind.SNOWFLAKE, code, sqlState, message, null, null, List.of());
  }

  private SqlException(
      Kind kind,
      String code,
      String sqlState,
      String text,
      @Nullable Span span,
      @Nullable String hint,
      List<Detail> details) {
    // These are results, thrown often by TRY_ casts and injected faults, so they carry no stack.
    super(text, null, false, false);
    this.kind = kind;
    this.code = code;
    this.sqlState = sqlState;
    this.text = text;
    this.span = span;
    this.hint = hint;
    this.details = details;
  }

  /** Refuses a feature by name, as in {@code unsupported("JavaScript procedures")}. */
  public static SqlException unsupported(String feature) {
    String message = "Freshet cannot simulate " + feature + ".";
    return new SqlException(
        Kind.UNSUPPORTED, "000002", "0A000", message, null, null, List.of(new Feature(feature)));
  }

  /** This error at a place, unless it has one: the innermost place is the most exact. */
  public SqlException at(Span place) {
    return span != null ? this : new SqlException(kind, code, sqlState, text, place, hint, details);
  }

  /** This error at a place, even if it had another. */
  public SqlException movedTo(Span place) {
    return new SqlException(kind, code, sqlState, text, place, hint, details);
  }

  public SqlException withHint(@Nullable String wayOut) {
    return new SqlException(kind, code, sqlState, text, span, wayOut, details);
  }

  /** This error under the code that Snowflake gives it in some statement. */
  public SqlException withCode(ErrorCode other) {
    return new SqlException(kind, other.code(), other.sqlState(), text, span, hint, details);
  }

  public SqlException with(Detail known) {
    return new SqlException(
        kind,
        code,
        sqlState,
        text,
        span,
        hint,
        Stream.concat(details.stream(), Stream.of(known)).toList());
  }

  /** This error with the candidate that is nearest to a misspelt word, if one is near. */
  public SqlException suggesting(String word, Collection<String> candidates) {
    return Suggestions.nearest(word, candidates)
        .map(meant -> with(new Suggestion(meant)).withHint(Suggestions.question(meant)))
        .orElse(this);
  }

  public <T extends Detail> Optional<T> detail(Class<T> type) {
    return details.stream().filter(type::isInstance).map(type::cast).findFirst();
  }

  public SqlException prefixed(String context) {
    return new SqlException(kind, code, sqlState, context + text, span, hint, details);
  }

  public SqlException suffixed(String context) {
    return new SqlException(kind, code, sqlState, text + context, span, hint, details);
  }

  /** What it is that Freshet cannot simulate. Empty if Snowflake would fail too. */
  public Optional<String> feature() {
    return detail(Feature.class).map(Feature::name);
  }

  /** Throws this again if it is a refusal to simulate, which nothing may treat as bad data. */
  public void requireSnowflakes() {
    if (kind == Kind.UNSUPPORTED) {
      throw this;
    }
  }

  public boolean is(ErrorCode known) {
    return code.equals(known.code());
  }

  public Kind kind() {
    return kind;
  }

  public String code() {
    return code;
  }

  public String sqlState() {
    return sqlState;
  }

  @Override
  public String getMessage() {
    return text;
  }

  public Optional<Span> span() {
    return Optional.ofNullable(span);
  }

  public Optional<String> hint() {
    return Optional.ofNullable(hint);
  }

  /** This error for display, placed at {@code fallback} if it has no place of its own. */
  public Diagnostic toDiagnostic(Span fallback) {
    return Diagnostic.error(span == null ? fallback : span, text).withHint(hint);
  }
}
