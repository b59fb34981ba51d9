package dev.freshet.export.rehearsal;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.compare.Difference;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Reason;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a script did wrong.
 *
 * @param subject an object's full name, a check's name, or a place in the script
 * @param object the one that suffered, if it is an object
 * @param statement the one that did it, as written, if one can be named
 * @param rows the first of those that are missing or should not be there
 */
public record ScriptHarm(
    Kind kind,
    String subject,
    @Nullable ObjectId object,
    String message,
    @Nullable Span statement,
    List<String> columns,
    List<CheckResult.Evidence> rows) {

  /** The ways in which a deployment goes wrong. */
  public enum Kind {
    FAILED_STATEMENT,
    LOST_BACKLOG,
    REPEATED_ROWS,
    LOST_ROWS,
    DOUBLED_ROWS,
    CHANGED_ROWS,
    EXTRA_ROWS,
    BROKEN_STREAM,
    BROKEN_VIEW,
    STOPPED_PIPE,
    ORPHANED_TASK,
    SUSPENDED_TASK,
    UNCOMMITTED_EDIT,
    FAILING_TASK,
    FAILING_LOAD,
    FAILED_CHECK,
    EDITED_SCRIPT,
    SKIPPED_SCRIPT,
    DROPPED_OBJECT,
    REFUSED_CHANGE;

    /** As in "lost-backlog". */
    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  static ScriptHarm to(ObjectId object, Kind kind, String message) {
    return new ScriptHarm(kind, object.toString(), object, message, null, List.of(), List.of());
  }

  static ScriptHarm of(Difference found) {
    Kind kind =
        switch (found.effect()) {
          case LOST -> Kind.LOST_ROWS;
          case DOUBLED -> Kind.DOUBLED_ROWS;
          case WRONG -> Kind.CHANGED_ROWS;
          case SURPLUS -> found.repeated() > 0 ? Kind.DOUBLED_ROWS : Kind.EXTRA_ROWS;
        };
    String message =
        switch (kind) {
          case LOST_ROWS -> "It lacks " + Words.count(found.missing(), "row") + ".";
          case DOUBLED_ROWS ->
              "It has " + Words.count(found.repeated(), "row") + " once too often.";
          case CHANGED_ROWS ->
              "It lacks "
                  + Words.count(found.missing(), "row")
                  + ", and has "
                  + Words.count(found.extra(), "wrong one")
                  + ".";
          default ->
              "It has "
                  + Words.count(found.extra(), "row")
                  + " that the pipeline would not give it.";
        };
    return new ScriptHarm(
        kind,
        found.table().toString(),
        found.table(),
        message,
        null,
        found.columns(),
        found.rows());
  }

  ScriptHarm by(@Nullable Span culprit) {
    return new ScriptHarm(kind, subject, object, message, culprit, columns, rows);
  }

  boolean isOfRows() {
    return kind.compareTo(Kind.LOST_ROWS) >= 0 && kind.compareTo(Kind.EXTRA_ROWS) <= 0;
  }

  /** The same for two harms that differ only in their size. */
  List<Object> symptom() {
    return List.of(kind, subject);
  }

  /** The subject and the message. */
  public String text() {
    return subject + ": " + message;
  }

  public Reason reason() {
    return Reason.failed(kind.id(), subject, text())
        .at(statement == null || kind == Kind.FAILED_STATEMENT ? null : statement.toString());
  }
}
