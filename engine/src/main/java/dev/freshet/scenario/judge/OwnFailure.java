package dev.freshet.scenario.judge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.Account;
import dev.freshet.account.history.ChannelFlush;
import dev.freshet.account.history.Failure;
import dev.freshet.account.history.FileLoad;
import dev.freshet.account.history.Incident;
import dev.freshet.design.Design;
import dev.freshet.query.run.FileReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An attempt, a refresh or a load that failed, as it would have in Snowflake.
 *
 * @param subject the full name of the task, alert, dynamic table or pipe, or of the table loaded
 * @param code that of the error, or "load"
 */
public record OwnFailure(
    String subject, long time, String code, String message, @Nullable String place) {
  private static final String LOAD = "load";

  /** All the failures in order of time, except those of objects under {@code may_fail}. */
  public static List<OwnFailure> allOf(Account account, Design design, MayFail mayFail) {
    List<OwnFailure> all = new ArrayList<>();
    WorkAttempt.allOf(account.history())
        .filter(WorkAttempt::failed)
        .forEach(attempt -> {
          Failure error = requireNonNull(attempt.failure());
          all.add(
              new OwnFailure(
                  attempt.runner().fullName(),
                  attempt.to(),
                  error.code(),
                  error.message(),
                  error.place()));
        });
    for (FileLoad load : account.history().loads()) {
      FileReport.Problem error = load.file().firstError();
      if (error != null
          && load.file().status() == FileReport.Status.LOAD_FAILED
          && !mayFail.has(load, design)) {
        all.add(
            new OwnFailure(
                requireNonNullElse(load.pipe(), load.table()),
                load.loadedAt(),
                LOAD,
                load.file().path() + ": " + error.message(),
                null));
      }
    }
    for (ChannelFlush flush : account.history().flushes()) {
      if (flush.halts()) {
        all.add(
            new OwnFailure(
                flush.channel().table(),
                flush.time(),
                LOAD,
                requireNonNull(flush.load().error()),
                null));
      }
    }
    account
        .recorder()
        .incidents()
        .forEach((incident, time) -> {
          if (incident.kind() == Incident.Kind.LOAD_FAILED) {
            all.add(new OwnFailure(incident.subject(), time, LOAD, incident.message(), null));
          }
        });
    all.removeIf(failure -> mayFail.has(failure.subject()));
    all.sort(Comparator.comparingLong(OwnFailure::time));
    return all;
  }

  public boolean isOfLoad() {
    return code.equals(LOAD);
  }
}
