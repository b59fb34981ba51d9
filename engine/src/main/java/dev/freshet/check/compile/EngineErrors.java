package dev.freshet.check.compile;

import static dev.freshet.diagnostic.ErrorCode.AMBIGUOUS_COLUMN;
import static dev.freshet.diagnostic.ErrorCode.ARGUMENT_TYPES;
import static dev.freshet.diagnostic.ErrorCode.COLUMN_COUNT;
import static dev.freshet.diagnostic.ErrorCode.COLUMN_TYPE;
import static dev.freshet.diagnostic.ErrorCode.COMPILATION;
import static dev.freshet.diagnostic.ErrorCode.DOES_NOT_EXIST;
import static dev.freshet.diagnostic.ErrorCode.FINALIZED_CHILD;
import static dev.freshet.diagnostic.ErrorCode.FINALIZER_PREDECESSOR;
import static dev.freshet.diagnostic.ErrorCode.FINALIZER_SCHEDULE;
import static dev.freshet.diagnostic.ErrorCode.GRAPH_CYCLE;
import static dev.freshet.diagnostic.ErrorCode.INVALID_FINALIZED_ROOT;
import static dev.freshet.diagnostic.ErrorCode.INVALID_IDENTIFIER;
import static dev.freshet.diagnostic.ErrorCode.INVALID_PREDECESSOR;
import static dev.freshet.diagnostic.ErrorCode.NOTHING_STARTS_TASK;
import static dev.freshet.diagnostic.ErrorCode.NOT_A_ROOT;
import static dev.freshet.diagnostic.ErrorCode.NOT_GROUPED;
import static dev.freshet.diagnostic.ErrorCode.NO_CURRENT_SCHEMA;
import static dev.freshet.diagnostic.ErrorCode.NO_SESSION_VARIABLE;
import static dev.freshet.diagnostic.ErrorCode.OWN_PREDECESSOR;
import static dev.freshet.diagnostic.ErrorCode.SCHEDULE_AND_PREDECESSOR;
import static dev.freshet.diagnostic.ErrorCode.SECOND_FINALIZER;
import static dev.freshet.diagnostic.ErrorCode.SEVERAL_ROOTS;
import static dev.freshet.diagnostic.ErrorCode.STREAM_SOURCE_DROPPED;
import static dev.freshet.diagnostic.ErrorCode.TIME_TRAVEL;
import static dev.freshet.diagnostic.ErrorCode.TOO_FEW_ARGUMENTS;
import static dev.freshet.diagnostic.ErrorCode.TOO_MANY_ARGUMENTS;
import static dev.freshet.diagnostic.ErrorCode.UNKNOWN_FUNCTION;
import static dev.freshet.diagnostic.ErrorCode.UNREACHABLE_MERGE_CASE;
import static dev.freshet.diagnostic.ErrorCode.WRONG_OBJECT_TYPE;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.freshet.check.model.DeployedObjects;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the engine's errors into findings, but for those that only follow from another. */
final class EngineErrors {
  /** The rules about names and graphs say these better, or they follow from an earlier failure. */
  private static final Set<String> REPORTED_ELSEWHERE =
      codes(
          DOES_NOT_EXIST,
          ErrorCode.NOTHING_TO_SHOW,
          INVALID_PREDECESSOR,
          INVALID_FINALIZED_ROOT,
          SEVERAL_ROOTS,
          GRAPH_CYCLE,
          STREAM_SOURCE_DROPPED,
          NO_SESSION_VARIABLE,
          NO_CURRENT_SCHEMA,
          TIME_TRAVEL,
          ErrorCode.UNKNOWN_QUERY);

  private static final Set<String> NAMES =
      codes(INVALID_IDENTIFIER, AMBIGUOUS_COLUMN, UNKNOWN_FUNCTION);
  private static final Set<String> TYPES =
      codes(ARGUMENT_TYPES, COLUMN_TYPE, ErrorCode.BRANCH_TYPE);
  private static final Set<String> SHAPES =
      codes(
          COMPILATION,
          NOT_GROUPED,
          TOO_FEW_ARGUMENTS,
          TOO_MANY_ARGUMENTS,
          COLUMN_COUNT,
          UNREACHABLE_MERGE_CASE,
          WRONG_OBJECT_TYPE,
          ErrorCode.INVALID_PROPERTY,
          ErrorCode.ONE_VARIANT_COLUMN,
          ErrorCode.BRANCH_WIDTH,
          ErrorCode.NOT_INCREMENTAL,
          ErrorCode.NO_BASE_TABLE,
          ErrorCode.VIEW_COLUMNS,
          ErrorCode.INVALID_VALUES_ITEM,
          ErrorCode.UNSUPPORTED_SUBQUERY,
          ErrorCode.MISSING_COLUMN_NAME,
          ErrorCode.DEFAULT_TYPE,
          ErrorCode.COMPLEX_TRANSFORM);
  private static final Set<String> LINKS =
      codes(
          SCHEDULE_AND_PREDECESSOR,
          OWN_PREDECESSOR,
          FINALIZER_PREDECESSOR,
          FINALIZER_SCHEDULE,
          SECOND_FINALIZER,
          FINALIZED_CHILD,
          NOT_A_ROOT,
          NOTHING_STARTS_TASK);

  private static final Pattern LAST_WORD = Pattern.compile("[\\w$]+(?=\\(|$)");

  private final DeployedObjects deployed;
  private final boolean lenient;
  private final Report report;
  private @Nullable Span current;
  private BooleanSupplier ignoresRules = () -> false;

  EngineErrors(DeployedObjects deployed, boolean lenient, Report report) {
    this.deployed = deployed;
    this.lenient = lenient;
    this.report = report;
  }

  /** Does some work for the statement at a place, and gives its error if it has one. */
  Optional<SqlException> attempt(Span place, Runnable work) {
    List<SqlException> errors = new ArrayList<>();
    current = place;
    report.guard(
        place,
        () -> {
          try {
            work.run();
          } catch (SqlException error) {
            errors.add(error);
          }
        });
    current = null;
    return errors.stream().findFirst();
  }

  void nowAt(Span statement) {
    current = statement;
  }

  /** What the checker itself adds to the account breaks no rule of the user's. */
  void ignoreRulesWhile(BooleanSupplier test) {
    ignoresRules = test;
  }

  /** Takes a lenient account's warning about the statement under way. */
  void brokenRule(String warning) {
    if (current != null && !ignoresRules.getAsBoolean()) {
      report.add(
          Rule.DEPLOYMENT_RULE,
          lenient ? Severity.WARNING : Severity.ERROR,
          current.firstLine(),
          warning,
          null);
    }
  }

  /**
   * Whether an error in binding would stand whatever the variables, and any unknown tables, hold.
   */
  static boolean isCertain(SqlException error, boolean tablesAreKnown) {
    return error.kind() == SqlException.Kind.UNSUPPORTED
        || NAMES.contains(error.code())
        || (tablesAreKnown
            && Stream.of(TYPES, SHAPES).anyMatch(codes -> codes.contains(error.code())));
  }

  /** Reports the first error of a deployment, which cannot follow from any other. */
  void reportCause(SqlException error, Span statement) {
    if (REPORTED_ELSEWHERE.contains(error.code())) {
      report.add(
          Rule.INVALID_STATEMENT,
          statement.firstLine(),
          error.getMessage(),
          error.hint().orElse(null));
    } else {
      report(error, statement);
    }
  }

  void report(SqlException error, Span statement) {
    Span span = error.span().filter(own -> own.source() == statement.source()).orElse(statement);
    boolean inAView = !statement.contains(span.start());
    String advice = error.hint().orElse(null);
    if (error.kind() == SqlException.Kind.UNSUPPORTED) {
      report.add(Rule.NOT_SIMULATED, span.firstLine(), error.getMessage(), advice);
    } else if (REPORTED_ELSEWHERE.contains(error.code())
        || inAView
        || report.hasPlaceholder(span)) {
      return;
    } else if (mayBeDefinedElsewhere(error, span)) {
      report.add(
          Rule.UNDEFINED_OBJECT,
          Severity.HINT,
          span.firstLine(),
          "This statement was not checked: " + error.getMessage(),
          advice);
    } else if (!isAboutAnotherFailure(error, span)) {
      Report.Entry entry = report.add(ruleOf(error), span.firstLine(), error.getMessage(), advice);
      String suggested =
          error
              .detail(SqlException.Suggestion.class)
              .map(SqlException.Suggestion::meant)
              .orElse("");
      Matcher word = LAST_WORD.matcher(span.text());
      if (NAMES.contains(error.code()) && suggested.matches("[\\w$]+") && word.find()) {
        boolean lowerCase = word.group().equals(word.group().toLowerCase(Locale.ROOT));
        String meant = lowerCase ? suggested.toLowerCase(Locale.ROOT) : suggested;
        entry.fix(
            "Change to " + meant,
            new SourceEdit(
                span.source().span(span.start() + word.start(), span.start() + word.end()), meant));
      }
    }
  }

  private boolean mayBeDefinedElsewhere(SqlException error, Span span) {
    return deployed.design().isEmpty()
        && (error.is(UNKNOWN_FUNCTION)
            || span.text().toUpperCase(Locale.ROOT).endsWith(".NEXTVAL"));
  }

  /** A function whose own text is at fault is unknown to all that call it. */
  private boolean isAboutAnotherFailure(SqlException error, Span span) {
    return error.is(UNKNOWN_FUNCTION)
        && deployed.design().stream()
            .flatMap(design -> design.objects(ObjectKind.FUNCTION).stream())
            .anyMatch(function ->
                function.broken()
                    && span.text().toUpperCase(Locale.ROOT).contains(function.name()));
  }

  private static Rule ruleOf(SqlException error) {
    if (NAMES.contains(error.code())) {
      return Rule.UNKNOWN_NAME;
    } else if (TYPES.contains(error.code())) {
      return Rule.WRONG_TYPE;
    } else if (LINKS.contains(error.code())) {
      return Rule.ILLEGAL_GRAPH;
    } else if (error.is(ErrorCode.SHORT_TARGET_LAG)) {
      return Rule.SHORT_LAG;
    }
    return error.is(COLUMN_COUNT) ? Rule.COLUMN_COUNT : Rule.INVALID_STATEMENT;
  }

  private static Set<String> codes(ErrorCode... codes) {
    return Stream.of(codes).map(ErrorCode::code).collect(toUnmodifiableSet());
  }
}
