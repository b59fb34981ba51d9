package dev.freshet.hunt;

import dev.freshet.design.Design;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Words;
import dev.freshet.scenario.run.CalmRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Tries the usual edits for each finding, and keeps one that a new hunt proves. */
final class Cures {
  /** In a larger design a proof takes too long to make unasked. */
  private static final int MOST_OBJECTS = 60;

  private static final int MOST_PROOFS = 8;

  /** An edit as it is written into the user's files, and the hunt of those. */
  private record Proof(Cure cure, HuntReport report) {}

  private final Design design;
  private final UsualEdits usual;
  private final UnaryOperator<Design> written;
  private final Function<Design, HuntReport> hunt;
  private final Map<Cure, Optional<Proof>> proofs = new HashMap<>();

  /** Why a project's scripts cannot be made to say an edit. */
  private final Map<Cure, String> refusals = new HashMap<>();

  Cures(
      Design design,
      CalmRun calm,
      UnaryOperator<Design> written,
      Function<Design, HuntReport> hunt) {
    this.design = design;
    this.usual = new UsualEdits(design.folded(), calm);
    this.written = written;
    this.hunt = hunt;
  }

  HuntReport addTo(HuntReport report, boolean atAnyCost) {
    int allowed =
        atAnyCost ? Integer.MAX_VALUE : design.objects().size() > MOST_OBJECTS ? 0 : MOST_PROOFS;
    List<HuntFinding> findings = new ArrayList<>();
    SequencedSet<String> leftOut = new LinkedHashSet<>(report.leftOut());
    int unproved = 0;
    for (HuntFinding finding : report.findings()) {
      List<Cure> candidates = usual.forFinding(finding);
      Optional<Cure> proved =
          candidates.stream()
              .filter(cure -> proofs.size() < allowed || proofs.containsKey(cure))
              .flatMap(cure -> proofs.computeIfAbsent(cure, this::prove).stream())
              .filter(proof -> mends(proof.report(), finding, report))
              .map(Proof::cure)
              .findFirst();
      findings.add(proved.map(finding::withCure).orElse(finding));
      if (proved.isEmpty()) {
        unproved += proofs.keySet().containsAll(candidates) ? 0 : 1;
        candidates.stream()
            .filter(refusals::containsKey)
            .forEach(cure ->
                leftOut.add("The proof of this cure: " + cure.advice() + " " + refusals.get(cure)));
      }
    }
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

  private static boolean mends(HuntReport after, HuntFinding finding, HuntReport before) {
    return after.compared().containsAll(before.compared())
        && doubtsOf(before).containsAll(doubtsOf(after))
        && after.findings().stream()
            .allMatch(left ->
                !left.origin().equals(finding.origin())
                    && before.findings().stream()
                        .anyMatch(old -> old.origin().equals(left.origin())));
  }

  private Optional<Proof> prove(Cure cure) {
    Design folded = design.folded();
    Design changed = folded.after(folded.snapshot().edited(cure.edits()));
    if (design.project().isEmpty()) {
      return huntIn(changed).map(report -> new Proof(cure, report));
    }
    try {
      Design project = written.apply(changed);
      Cure inScripts =
          Cure.of(cure.advice(), design.snapshot(), design.snapshot().editsTo(project.snapshot()));
      return huntIn(project).map(report -> new Proof(inScripts, report));
    } catch (InputException refusal) {
      refusals.put(cure, String.valueOf(refusal.getMessage()));
      return Optional.empty();
    }
  }

  private Optional<HuntReport> huntIn(Design changed) {
    try {
      return Optional.of(hunt.apply(changed));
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
