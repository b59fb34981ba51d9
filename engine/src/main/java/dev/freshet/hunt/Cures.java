package dev.freshet.hunt;

import dev.freshet.design.Design;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.run.CalmRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Tries the usual edits for each finding, and keeps one that a new hunt proves. */
final class Cures {
  /** In a larger design a proof takes too long to make unasked. */
  private static final int MOST_OBJECTS = 60;

  private static final int MOST_PROOFS = 8;

  private final Design design;
  private final UsualEdits usual;
  private final Function<Design, HuntReport> hunt;
  private final Map<List<TextEdit>, Optional<HuntReport>> proofs = new HashMap<>();

  Cures(Design design, CalmRun calm, Function<Design, HuntReport> hunt) {
    this.design = design;
    this.usual = new UsualEdits(design, calm);
    this.hunt = hunt;
  }

  HuntReport addTo(HuntReport report, boolean atAnyCost) {
    // A team's scripts may have run already, and must then not be edited.
    if (design.project().isPresent()) {
      return report;
    }
    int allowed =
        atAnyCost ? Integer.MAX_VALUE : design.objects().size() > MOST_OBJECTS ? 0 : MOST_PROOFS;
    List<HuntFinding> findings = new ArrayList<>();
    int unproved = 0;
    for (HuntFinding finding : report.findings()) {
      List<Cure> candidates = usual.forFinding(finding);
      Optional<Cure> proved =
          candidates.stream()
              .filter(cure ->
                  (proofs.size() < allowed || proofs.containsKey(cure.edits()))
                      && mends(cure, finding, report))
              .findFirst();
      findings.add(proved.map(finding::withCure).orElse(finding));
      unproved +=
          proved.isEmpty()
                  && candidates.stream().anyMatch(cure -> !proofs.containsKey(cure.edits()))
              ? 1
              : 0;
    }
    List<String> leftOut = new ArrayList<>(report.leftOut());
    if (unproved > 0) {
      leftOut.add(
          "Cures for "
              + Words.count(unproved, "finding")
              + ", since each needs another hunt. explore --cures tries them");
    }
    return new HuntReport(
        report.verdict(),
        report.trials(),
        List.copyOf(findings),
        report.conditions(),
        report.tried(),
        report.compared(),
        List.copyOf(leftOut));
  }

  private boolean mends(Cure cure, HuntFinding finding, HuntReport before) {
    return proofs
        .computeIfAbsent(cure.edits(), this::huntAfter)
        .filter(after ->
            after.compared().containsAll(before.compared())
                && doubtsOf(before).containsAll(doubtsOf(after))
                && after.findings().stream()
                    .allMatch(left ->
                        !left.origin().equals(finding.origin())
                            && before.findings().stream()
                                .anyMatch(old -> old.origin().equals(left.origin()))))
        .isPresent();
  }

  private Optional<HuntReport> huntAfter(List<TextEdit> edits) {
    try {
      return Optional.of(hunt.apply(design.after(design.snapshot().edited(edits))));
    } catch (DeploymentException | InputException _) {
      return Optional.empty();
    }
  }

  private static Set<List<String>> doubtsOf(HuntReport report) {
    return report.verdict().reasons().stream()
        .filter(reason -> !reason.kind().equals(HuntFinding.KIND))
        .map(reason -> List.of(reason.kind(), reason.subject()))
        .collect(Collectors.toSet());
  }
}
