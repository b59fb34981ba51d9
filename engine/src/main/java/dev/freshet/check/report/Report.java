package dev.freshet.check.report;

import dev.freshet.design.Snapshot;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.Span;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gathers findings, and places them in the files as they are written. */
public final class Report {
  private final CheckedTexts texts;
  private final Map<Rule, Map<Span, Entry>> entries = new EnumMap<>(Rule.class);

  /** A finding that can still be given another severity, or a fix. */
  public final class Entry {
    private final Rule rule;
    private Diagnostic diagnostic;
    private Finding.@Nullable Fix fix;

    private Entry(Rule rule, Diagnostic diagnostic) {
      this.rule = rule;
      this.diagnostic = diagnostic;
    }

    public void fix(String label, SourceEdit... edits) {
      fix(label, List.of(edits));
    }

    public void fix(String label, List<SourceEdit> edits) {
      fix =
          new Finding.Fix(
              label, TextEdit.fromLastToFirst(edits.stream().map(texts::edit).toList()));
    }
  }

  public Report(CheckedTexts texts) {
    this.texts = texts;
  }

  public Entry add(Rule rule, Span span, String message, @Nullable String advice) {
    return add(rule, rule.severity(), span, message, advice);
  }

  /** A rule reports a place once, however many tasks come to it. */
  public Entry add(
      Rule rule, Severity severity, Span span, String message, @Nullable String advice) {
    Span place = texts.locate(span);
    var entry = new Entry(rule, new Diagnostic(severity, place, texts.unmask(message), advice));
    of(rule)
        .merge(
            place,
            entry,
            (old, _) -> old.diagnostic.severity().compareTo(severity) <= 0 ? old : entry);
    return entry;
  }

  /** Whether a rule has found more than a hint within a span. */
  public boolean has(Rule rule, Span within) {
    return of(rule).values().stream()
        .filter(inside(within))
        .anyMatch(entry -> entry.diagnostic.severity() != Severity.HINT);
  }

  /** Takes back what a rule found within a span, when its cause is reported instead. */
  public boolean withdraw(Rule rule, Span within) {
    return of(rule).values().removeIf(inside(within));
  }

  private Map<Span, Entry> of(Rule rule) {
    return entries.computeIfAbsent(rule, _ -> new LinkedHashMap<>());
  }

  private Predicate<Entry> inside(Span within) {
    Span place = texts.locate(within);
    return entry ->
        entry.diagnostic.span().source() == place.source()
            && place.contains(entry.diagnostic.span().start());
  }

  /** A span's text as the file has it, with its variables not filled in. */
  public String written(Span span) {
    return texts.locate(span).text();
  }

  /** Whether a span holds a placeholder that some deployment tool fills in. */
  public boolean hasPlaceholder(Span span) {
    return texts.hasPlaceholder(span);
  }

  /** Does a part of the check, so that a bug in it costs only that part. */
  public void guard(Span place, Runnable part) {
    try {
      part.run();
    } catch (RuntimeException | StackOverflowError bug) {
      add(
          Rule.INTERNAL_ERROR,
          place,
          "A bug in Freshet cut a part of the check short: " + bug,
          "The SQL may be fine, and your files are untouched.");
    }
  }

  /** How a stand-in could be better built is of no use, since it is never deployed. */
  private static boolean isAdviceOnStandIn(Finding finding) {
    return finding.diagnostic().severity() == Severity.HINT
        && finding.span().source().name().startsWith(Snapshot.STAND_INS);
  }

  public List<Finding> findings() {
    Predicate<Finding> silenced = new Silences(texts);
    return entries.values().stream()
        .flatMap(found -> found.values().stream())
        .map(entry -> new Finding(entry.rule, entry.diagnostic, entry.fix))
        .filter(silenced.negate())
        .filter(finding -> !isAdviceOnStandIn(finding))
        .sorted(
            Comparator.comparing((Finding finding) -> finding.span().source().name())
                .thenComparingInt(finding -> finding.span().start()))
        .toList();
  }
}
