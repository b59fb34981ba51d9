package dev.freshet.export;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.migration.DesignDifference;
import dev.freshet.export.migration.Migration;
import dev.freshet.export.rehearsal.Release;
import dev.freshet.export.rehearsal.ReleaseScript;
import dev.freshet.export.rehearsal.ScriptHarm;
import dev.freshet.project.ProjectChange;
import dev.freshet.project.ScriptProject;
import dev.freshet.project.Tool;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.verdict.Reason;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a team's own tool would do to get from the live state of a project to the present one. */
final class ProjectRelease {
  private static final Set<ObjectKind> HOLDING =
      EnumSet.of(ObjectKind.TABLE, ObjectKind.STREAM, ObjectKind.STAGE);

  private final ExportRequest request;
  private final ScriptProject before;
  private final ScriptProject after;
  private final List<ScriptHarm> harms = new ArrayList<>();
  private final List<ScriptHarm> allowed = new ArrayList<>();

  ProjectRelease(ExportRequest request) {
    this.request = request;
    before =
        request
            .live()
            .project()
            .orElseThrow(() ->
                new InputException(
                    "The live design is a workspace, and this is a project of scripts. Rehearse"
                        + " with --as migration."))
            .scripts();
    after = request.design().project().orElseThrow().scripts();
  }

  Release release() {
    List<ReleaseScript> scripts = after.tool() == Tool.DCM ? deployment() : scripts();
    List<Reason> doubts =
        new ArrayList<>(after.unread().stream().map(ScriptProject.Unread::reason).toList());
    if (after.tool() == Tool.DCM) {
      refuseWhatIsLeftOut();
    }
    doubts.addAll(newlyPassedOver());
    doubts.addAll(OtherEnvironments.doubts(request.live(), request.design()));
    return new Release(
        request.live(),
        request.design(),
        scripts,
        request.design().settings().role(),
        request.allowLoss(),
        new Release.Foreseen(harms, allowed, doubts));
  }

  /** A change to a script that is not run here has not been rehearsed. */
  private List<Reason> newlyPassedOver() {
    Function<Diagnostic, List<String>> file =
        problem -> List.of(problem.span().source().name(), problem.span().source().text());
    Set<List<String>> known = before.passedOver().stream().map(file).collect(Collectors.toSet());
    return after.passedOver().stream()
        .filter(problem -> !known.contains(file.apply(problem)))
        .map(problem ->
            Reason.inconclusive(
                "left-out",
                problem.span().source().name(),
                problem.span().source().name() + ": " + problem.message(),
                Objects.requireNonNullElse(problem.hint(), "")))
        .toList();
  }

  private List<ReleaseScript> scripts() {
    ProjectChange change = ProjectChange.between(before, after);
    String tool = after.tool().title();
    change
        .edited()
        .forEach(place ->
            harm(
                ScriptHarm.Kind.EDITED_SCRIPT,
                place,
                "This script has run already, and "
                    + tool
                    + " never runs it again. Undo the edit, and make the change in a new script."));
    change
        .removed()
        .forEach(script ->
            harms.add(
                new ScriptHarm(
                    ScriptHarm.Kind.EDITED_SCRIPT,
                    script.name(),
                    null,
                    "This script has run already, so deleting it undoes nothing. Put it back, and"
                        + " make the change in a new script.",
                    null,
                    List.of(),
                    List.of())));
    change
        .late()
        .forEach(script ->
            harm(
                ScriptHarm.Kind.SKIPPED_SCRIPT,
                script.rendered().source().whole().firstLine(),
                "This version or a later one has run already, so "
                    + tool
                    + " would not run this script. Give it a later version."));
    return change.scripts().stream()
        .map(script -> ReleaseScript.written(script.source(), request.design().settings()))
        .toList();
  }

  private void harm(ScriptHarm.Kind kind, Span place, String message) {
    harms.add(
        new ScriptHarm(kind, place.source().name(), null, message, place, List.of(), List.of()));
  }

  /**
   * A deployment pauses the graphs, alters what has changed, and drops what has lost its DEFINE.
   */
  private List<ReleaseScript> deployment() {
    var difference = new DesignDifference(request.live(), request.design());
    for (DesignObject gone : difference.removed()) {
      boolean loses = HOLDING.contains(gone.kind()) && !request.allowLoss();
      (loses ? harms : allowed)
          .add(
              new ScriptHarm(
                  ScriptHarm.Kind.DROPPED_OBJECT,
                  gone.id().toString(),
                  gone.id(),
                  "The "
                      + gone.noun()
                      + " has lost its DEFINE, so the deployment drops it"
                      + (loses
                          ? " with all that it holds. If you mean that, add --allow-loss."
                          : "."),
                  null,
                  List.of(),
                  List.of()));
    }
    difference
        .changed()
        .forEach(object ->
            request
                .live()
                .find(object.id())
                .flatMap(old -> refusal(old, object))
                .ifPresent(why ->
                    harms.add(
                        new ScriptHarm(
                            ScriptHarm.Kind.REFUSED_CHANGE,
                            object.id().toString(),
                            object.id(),
                            why,
                            request.design().inFile(object.span()),
                            List.of(),
                            List.of()))));
    return List.of(
        ReleaseScript.exported(
            new Source(
                "the deployment",
                Migration.between(request.live(), request.design(), true).text())));
  }

  private Optional<String> refusal(DesignObject old, DesignObject object) {
    if (object.kind() == ObjectKind.STREAM || object.kind() == ObjectKind.PIPE) {
      return Optional.of(
              "DCM can change nothing of a "
                  + object.noun()
                  + " but its comment. Define one with a new name.")
          .filter(_ -> !withoutComment(old).equals(withoutComment(object)));
    }
    List<String> was = DesignColumns.namesOf(request.live(), old.id());
    List<String> now = DesignColumns.namesOf(request.design(), object.id());
    List<String> kept = was.stream().filter(now::contains).toList();
    return Optional.of(
            "DCM cannot change the order of columns. Keep it, and add new ones at the end.")
        .filter(
            _ -> object.kind() == ObjectKind.TABLE && !now.subList(0, kept.size()).equals(kept));
  }

  private static List<String> withoutComment(DesignObject object) {
    Optional<Span> comment = object.definition().header().property("COMMENT").map(Property::span);
    return Lexer.tokens(object.span()).stream()
        .filter(token ->
            token.kind() != Token.Kind.COMMENT
                && comment
                    .filter(span ->
                        span.start() <= token.span().start() && token.span().start() < span.end())
                    .isEmpty())
        .map(Token::text)
        .toList();
  }

  /**
   * The migration knows only what deploys, so a new statement that does not must be told of here.
   */
  private void refuseWhatIsLeftOut() {
    Set<String> known =
        leftOut(request.live())
            .map(problem -> problem.message() + problem.span().text())
            .collect(Collectors.toSet());
    leftOut(request.design())
        .filter(problem -> !known.contains(problem.message() + problem.span().text()))
        .forEach(problem ->
            harm(
                ScriptHarm.Kind.FAILED_STATEMENT,
                problem.span(),
                "The deployment would stop here: " + Words.sentence(problem.message())));
  }

  private static Stream<Diagnostic> leftOut(Design design) {
    return design.project().orElseThrow().leftOut().stream();
  }
}
