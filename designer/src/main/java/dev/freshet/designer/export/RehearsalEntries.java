package dev.freshet.designer.export;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.designer.data.Grid;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.verdict.VerdictEntry;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.rehearsal.RehearsalReport;
import dev.freshet.export.rehearsal.ScriptHarm;
import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Outcome;
import java.util.Optional;
import java.util.stream.Stream;

/** What a rehearsal found, could not see and left out, as entries under its verdict. */
final class RehearsalEntries {
  private RehearsalEntries() {}

  static Stream<VerdictEntry> of(RehearsalReport report) {
    String compared =
        "Compared "
            + (report.compared().isEmpty() ? "no table" : Labels.names(report.compared()))
            + ".";
    return Stream.of(
            report.harms().stream().map(harm -> of(harm, Optional.of(Outcome.FAILED), "")),
            report.verdict().reasons(Outcome.INCONCLUSIVE).stream().map(VerdictEntry::of),
            report.checks().stream().filter(CheckResult::ok).map(VerdictEntry::of),
            report.allowed().stream().map(loss -> of(loss, Optional.empty(), "Allowed. ")),
            VerdictEntry.ofIdle(report.verdict().coverage()),
            Stream.of(
                VerdictEntry.note(
                    "What was compared, and what was left out",
                    Stream.concat(
                            Stream.of(compared),
                            report.leftOut().stream().map(note -> "Left out " + note + "."))
                        .collect(joining("\n")),
                    null)))
        .flatMap(entries -> entries);
  }

  private static VerdictEntry of(ScriptHarm harm, Optional<Outcome> outcome, String prefix) {
    Optional<Span> statement = Optional.ofNullable(harm.statement());
    ObjectId object = harm.object();
    return new VerdictEntry(
        outcome,
        prefix + (object == null ? harm.text() : Labels.name(object) + ": " + harm.message()),
        prefix
            + harm.text()
            + statement.map(place -> "\nDone by: " + place.firstLine().text().strip()).orElse(""),
        Optional.of(Grid.of(CheckResult.failed("", "", harm.columns(), harm.rows())))
            .filter(grid -> !grid.rows().isEmpty()),
        statement.map(Span::toString));
  }
}
