package dev.freshet.check.report;

import static dev.freshet.check.report.Rule.Kind.BUG;
import static dev.freshet.check.report.Rule.Kind.LIMIT;
import static dev.freshet.check.report.Rule.Kind.PITFALL;
import static dev.freshet.check.report.Rule.Kind.REFUSAL;
import static dev.freshet.diagnostic.Diagnostic.Severity.ERROR;
import static dev.freshet.diagnostic.Diagnostic.Severity.HINT;
import static dev.freshet.diagnostic.Diagnostic.Severity.WARNING;

import dev.freshet.diagnostic.Diagnostic.Severity;
import java.util.Locale;

/** Everything that the checker can report. A rule's id never changes, since comments name it. */
public enum Rule {
  SYNTAX(REFUSAL, ERROR, "The SQL cannot be read."),
  DESIGN(REFUSAL, ERROR, "A workspace's files do not make one design."),
  UNKNOWN_NAME(REFUSAL, ERROR, "A column, variable or function is unknown or ambiguous."),
  WRONG_TYPE(REFUSAL, ERROR, "A value has a type that does not fit."),
  COLUMN_COUNT(REFUSAL, ERROR, "An INSERT gives too many or too few values."),
  INVALID_STATEMENT(REFUSAL, ERROR, "Snowflake refuses a statement for another reason."),
  DEPLOYMENT_RULE(REFUSAL, ERROR, "A privilege is missing, or a graph spans schemas or owners."),
  ILLEGAL_GRAPH(REFUSAL, ERROR, "A graph has two roots, a cycle or a link that is not allowed."),
  CREATED_TOO_LATE(REFUSAL, ERROR, "A script uses an object before it creates it."),
  GRAPH_NOT_SUSPENDED(REFUSAL, ERROR, "A script changes a graph whose root is resumed."),
  SHORT_LAG(REFUSAL, ERROR, "A dynamic table's lag is shorter than that of one which it reads."),
  UNDEFINED_OBJECT(REFUSAL, WARNING, "No file defines an object that is used."),
  WORKSHEET_STATE(
      REFUSAL, WARNING, "A body needs its author's variables, temporary tables or current schema."),
  SHARED_STREAM(PITFALL, WARNING, "Two tasks consume one stream."),
  STREAM_READ_TWICE(PITFALL, WARNING, "Two statements consume a stream outside one transaction."),
  STREAM_REPLACED(PITFALL, WARNING, "A stream is made anew, which drops its backlog."),
  SOURCE_REPLACED(
      PITFALL,
      WARNING,
      "The source of a stream or a dynamic table is replaced, dropped or swapped."),
  STALE_STREAM(PITFALL, WARNING, "Nothing consumes a stream before it goes stale."),
  EARLY_COMMIT(PITFALL, WARNING, "A stream's offset commits before its rows are safe."),
  SWALLOWED_ERROR(PITFALL, WARNING, "A handler hides an error, or commits after it."),
  WHEN_NOT_CONSUMED(PITFALL, WARNING, "WHEN tests a stream that the graph never consumes."),
  WHEN_SKIPS_STREAM(PITFALL, WARNING, "WHEN is false although a stream of the graph has rows."),
  BOTH_UPDATE_HALVES(PITFALL, WARNING, "A MERGE acts on the DELETE half of an update."),
  SOURCE_RELOADED(PITFALL, WARNING, "A source is emptied under a MERGE that applies deletes."),
  ACTION_IGNORED(PITFALL, WARNING, "An INSERT takes a stream's deletes for new rows."),
  IMPOSSIBLE_ACTION(
      PITFALL, WARNING, "METADATA$ACTION is compared with a value that it never has."),
  UPDATES_MISSED(PITFALL, WARNING, "The source of an append-only stream is updated."),
  STAR_FROM_STREAM(PITFALL, WARNING, "An INSERT takes every column of a stream."),
  COPY_THEN_DELETE(PITFALL, WARNING, "A table that others fill is copied and then emptied."),
  TIME_WINDOW(PITFALL, WARNING, "New rows are picked by the clock."),
  NOT_ATOMIC(PITFALL, WARNING, "A body that fails halfway cannot safely run again."),
  LEFT_SUSPENDED(PITFALL, WARNING, "A script never resumes a task."),
  UNCOMMITTED_EDIT(PITFALL, WARNING, "A script edits a graph object and does not COMMIT it."),
  ORPHANED_TASK(PITFALL, WARNING, "A script drops a parent and not its children."),
  UNORDERED_TASKS(PITFALL, WARNING, "A task reads a table without waiting for its writer."),
  OVERLAP_RACE(PITFALL, WARNING, "Runs that may overlap share a scratch table."),
  CLOCK_CHANGE(PITFALL, WARNING, "A cron time is skipped or repeated when the clocks change."),
  CRON_EVERY_MINUTE(PITFALL, WARNING, "A cron schedule fires in every minute of one hour."),
  DAILY_INTERVAL(PITFALL, WARNING, "An interval of whole days stands for a time of day."),
  CRON_ZONE(PITFALL, WARNING, "A body asks for the date in another zone than its schedule's."),
  STAR_VIEW_OUTGROWN(
      PITFALL, WARNING, "A table gains or loses a column under a view of all its columns."),
  STAGE_REPLACED(PITFALL, WARNING, "A pipe's stage is replaced, dropped or given another URL."),
  LOADED_TWICE(
      PITFALL, WARNING, "A file is loaded by a COPY and a pipe, by every run, or by a new pipe."),
  BAD_ROWS_PURGED(PITFALL, WARNING, "A COPY skips bad rows and then deletes their file."),
  NEVER_REFRESHED(
      PITFALL, WARNING, "Nothing keeps a dynamic table, a directory or a pipe up to date."),
  FULL_REFRESH(PITFALL, WARNING, "AUTO has a dynamic table computed whole at each refresh."),
  LITERAL_CREDENTIAL(PITFALL, WARNING, "A key, a token or a password is written out."),
  ROWS_LEFT_OUT(PITFALL, HINT, "A consumer filters, limits or inner-joins its stream."),
  DUPLICATE_KEYS(PITFALL, HINT, "The source of a MERGE may hold a key twice."),
  NULLABLE_KEY(PITFALL, HINT, "A MERGE key may be NULL."),
  FRAGILE_CAST(PITFALL, HINT, "One bad value would fail every run of a consumer."),
  NARROW_TARGET(PITFALL, HINT, "A consumer's target cannot hold all that its stream may bring."),
  ERRORS_UNREAD(PITFALL, HINT, "A consumer's target logs bad rows, and nothing reads them."),
  FIRST_ROWS_MISSED(PITFALL, HINT, "A script fills a table before it creates the stream."),
  SILENT_FAILURE(PITFALL, HINT, "Nobody is told when a graph fails."),
  IDLE_COST(PITFALL, HINT, "A task is billed when there is nothing to do."),
  NOT_SIMULATED(LIMIT, HINT, "Freshet cannot simulate or check something that may well be valid."),
  INTERNAL_ERROR(BUG, HINT, "A part of the check failed, through a bug in Freshet.");

  /** Whose fault a finding is. */
  public enum Kind {
    /** Snowflake would refuse it, on deployment or in a run. */
    REFUSAL,
    /** Snowflake would run it, with a result that was not meant. */
    PITFALL,
    /** Freshet cannot tell. */
    LIMIT,
    BUG
  }

  private final Kind kind;
  private final Severity severity;
  private final String summary;

  Rule(Kind kind, Severity severity, String summary) {
    this.kind = kind;
    this.severity = severity;
    this.summary = summary;
  }

  /** As in "shared-stream". */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Kind kind() {
    return kind;
  }

  /** The usual severity. A finding that is more or less certain than usual has another. */
  public Severity severity() {
    return severity;
  }

  public String summary() {
    return summary;
  }
}
