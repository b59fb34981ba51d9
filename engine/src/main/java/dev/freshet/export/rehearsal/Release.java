package dev.freshet.export.rehearsal;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.analysis.DataLineage;
import dev.freshet.design.workspace.WorkspaceCredentials;
import dev.freshet.sql.tree.Create;
import dev.freshet.verdict.Reason;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Scripts to run over a live pipeline, in order, each in a session of its own.
 *
 * @param wanted the design that they are meant to bring about. If it is the live one itself, they
 *     are meant to change no rows
 * @param role the one that runs them
 * @param allowLoss whether they may drop what holds rows or an offset
 * @param foreseen what is known of them without a run
 */
public record Release(
    Design live,
    Design wanted,
    List<ReleaseScript> scripts,
    String role,
    boolean allowLoss,
    Foreseen foreseen) {
  /** Harms, losses that are allowed, and doubts. */
  public record Foreseen(List<ScriptHarm> harms, List<ScriptHarm> allowed, List<Reason> doubts) {}

  public Release(
      Design live, Design wanted, List<ReleaseScript> scripts, String role, boolean allowLoss) {
    this(live, wanted, scripts, role, allowLoss, new Foreseen(List.of(), List.of(), List.of()));
  }

  public Release {
    boolean same = wanted == live;
    live = WorkspaceCredentials.hiddenIn(live);
    wanted = same ? live : WorkspaceCredentials.hiddenIn(wanted);
  }

  boolean isMigration() {
    return wanted != live;
  }

  /** The objects that rows reach from one, in either design. */
  List<ObjectId> downstream(ObjectId object) {
    return Stream.of(live, wanted)
        .flatMap(design -> DataLineage.of(design).downstream(object).stream())
        .distinct()
        .toList();
  }

  /** The objects that rows come to one from or through, the nearest first. */
  List<ObjectId> upstream(ObjectId object) {
    return Stream.of(live, wanted)
        .flatMap(design -> DataLineage.of(design).upstream(object).stream())
        .distinct()
        .toList();
  }

  /** A task with those that must run before it does. Anything else is alone. */
  List<ObjectId> withAncestors(ObjectId object) {
    return Stream.concat(
            Stream.of(object),
            Stream.of(live, wanted)
                .flatMap(design -> design.graphOf(object).stream())
                .flatMap(graph -> graph.tasks().stream()))
        .distinct()
        .toList();
  }

  /** Whether some text, or a routine that it names, names an object. It may be in any language. */
  boolean mentions(String text, ObjectId object) {
    return hasWord(text, object.name())
        || Stream.of(live, wanted)
            .flatMap(design -> design.objects().stream())
            .filter(routine ->
                routine.definition() instanceof Create.Routine && hasWord(text, routine.name()))
            .anyMatch(routine -> hasWord(routine.span().text(), object.name()));
  }

  private static boolean hasWord(String text, String word) {
    return Pattern.compile(
            "(?<![\\w$])" + Pattern.quote(word) + "(?![\\w$])", Pattern.CASE_INSENSITIVE)
        .matcher(text)
        .find();
  }
}
