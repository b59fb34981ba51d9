package dev.freshet.designer.document;

import dev.freshet.check.Checker;
import dev.freshet.check.report.Finding;
import dev.freshet.check.report.Rule;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.TextEdit;
import dev.freshet.designer.widget.Background;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * The problems of the design that is shown. The design's own problems appear at once, and the
 * checker's follow from a background thread. Until they arrive, the previous ones move with the
 * text, so that nothing flickers.
 */
public final class Findings {
  private static final Set<Rule> OF_THE_DESIGN =
      Set.of(Rule.SYNTAX, Rule.DESIGN, Rule.UNDEFINED_OBJECT);

  private final Document document;
  private final Background background;
  private final ObjectProperty<List<Finding>> all = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<Optional<Finding>> inView =
      new SimpleObjectProperty<>(Optional.empty());
  private @Nullable Snapshot checked;
  private Background.@Nullable Job job;

  Findings(Document document, Background background) {
    this.document = document;
    this.background = background;
    document.design().subscribe(this::designChanged);
  }

  /** Errors first, then warnings, then hints. */
  public ObservableValue<List<Finding>> all() {
    return all;
  }

  /** The one that is spelt out under the editor. */
  public ObjectProperty<Optional<Finding>> inView() {
    return inView;
  }

  public List<Finding> of(DesignObject object) {
    return within(document.design().getValue().inFile(object.span()), all.get());
  }

  /** Those that start in a stretch of a file. */
  public static List<Finding> within(Span place, List<Finding> findings) {
    return findings.stream()
        .filter(finding ->
            place.contains(finding.span().start())
                && finding.span().source().name().equals(place.source().name()))
        .toList();
  }

  /** Whether a finding needs attention. A hint that applies to most working pipelines does not. */
  public static boolean isPressing(Finding finding) {
    return finding.severity() != Diagnostic.Severity.HINT
        || finding.rule().kind() != Rule.Kind.PITFALL;
  }

  /** Applies a fix as one step of undo, unless the text has changed since it was worked out. */
  public void fix(Finding finding) {
    Finding.Fix fix = finding.fix();
    if (fix != null && isChecked(document.workspace().snapshot()) && all.get().contains(finding)) {
      String label = Character.toLowerCase(fix.label().charAt(0)) + fix.label().substring(1);
      document.edit(label, () -> document.apply(label, fix.edits()));
    }
  }

  private boolean isChecked(Snapshot snapshot) {
    return checked != null && checked.hasPipelineOf(snapshot);
  }

  private void designChanged(Design design) {
    if (isChecked(design.snapshot())) {
      return;
    }
    checked = null;
    List<Finding> interim = new ArrayList<>();
    design.problems().forEach(problem -> interim.add(new Finding(Rule.DESIGN, problem, null)));
    Map<Source, Move> moves = new HashMap<>();
    for (Finding old : all.get()) {
      if (!OF_THE_DESIGN.contains(old.rule())) {
        moves
            .computeIfAbsent(old.span().source(), source -> Move.of(source, design))
            .carry(old)
            .ifPresent(interim::add);
      }
    }
    show(interim);
    if (!background.jobs().contains(job)) {
      check(design);
    }
  }

  /** One check runs at a time, and the next is of whatever design is shown by then. */
  private void check(Design design) {
    if (design.isSketch()) {
      return;
    }
    job =
        background.run(
            "Checking",
            () -> Checker.check(design, false),
            found -> {
              checked = design.snapshot();
              if (isChecked(document.design().getValue().snapshot())) {
                show(found);
              } else {
                checked = null;
                check(document.design().getValue());
              }
            });
  }

  private void show(List<Finding> findings) {
    all.set(findings.stream().sorted(Comparator.comparing(Finding::severity)).toList());
  }

  /** How a file's text became what it is now. */
  private record Move(Source now, TextEdit edit) {
    static Move of(Source before, Design design) {
      Source now = design.snapshot().source(before.name());
      return new Move(now, TextEdit.between(before.name(), before.text(), now.text()));
    }

    Optional<Finding> carry(Finding old) {
      Span span = old.span();
      boolean follows = span.start() > edit.end();
      if (!follows && span.end() >= edit.start()) {
        return Optional.empty();
      }
      int shift = follows ? edit.replacement().length() - (edit.end() - edit.start()) : 0;
      Span moved = now.span(span.start() + shift, span.end() + shift);
      return Optional.of(
          new Finding(
              old.rule(),
              new Diagnostic(old.severity(), moved, old.message(), old.diagnostic().hint()),
              null));
    }
  }
}
