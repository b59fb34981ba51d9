package dev.freshet.export.inplace;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.FoldedProject;
import dev.freshet.design.Scope;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.script.DcmExport;
import dev.freshet.project.DcmStatements;
import dev.freshet.project.PlaceholderForms;
import dev.freshet.project.ScriptOrder;
import dev.freshet.project.Tool;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries an edit of a project's folded design over to its files. An object is edited where it is
 * defined if that is safe, and else by the next versioned script.
 */
public final class ProjectEdits {
  private final Design present;
  private final Design before;
  private final Design wanted;
  private final Predicate<String> hasRun;
  private final Tool tool;
  private final NextScript next;
  private final Design base;
  private final List<TextEdit> changes = new ArrayList<>();
  private final List<TextEdit> removals = new ArrayList<>();
  private final List<DesignObject> additions = new ArrayList<>();
  private boolean needsScript;

  private ProjectEdits(Design present, Design wanted, Predicate<String> hasRun) {
    this.present = present;
    this.before = present.folded();
    this.wanted = wanted;
    this.hasRun = hasRun;
    tool = present.project().orElseThrow().scripts().tool();
    next = new NextScript(present, hasRun);
    base = present.after(next.withoutOpenPart(present.snapshot()));
  }

  /**
   * The project's design after the edit. Throws an {@link InputException}, which says what to edit
   * as text, if the files cannot safely be made to say it.
   *
   * @param wanted the folded design after the edit
   * @param hasRun whether the script at a path may have been deployed
   */
  public static Design carriedOver(Design present, Design wanted, Predicate<String> hasRun) {
    if (!present.blockers().isEmpty()) {
      throw new InputException(present.blockers().getFirst());
    }
    return new ProjectEdits(present, wanted, hasRun).carry();
  }

  private Design carry() {
    for (DesignObject old : before.objects()) {
      DesignObject now = wanted.find(old.id()).orElse(null);
      boolean switched = before.isSuspended(old.id()) != wanted.isSuspended(old.id());
      if (!old.standIn()
          && (now == null || switched || !textOf(old, before).equals(textOf(now, wanted)))) {
        plan(old, now, switched);
      }
    }
    wanted.objects().stream()
        .filter(object ->
            !object.standIn() && before.find(object.id()).filter(old -> !old.standIn()).isEmpty())
        .forEach(additions::add);
    Snapshot files = withOwnFiles(present.snapshot());
    if (tool.hasVersions() && (needsScript || !additions.isEmpty())) {
      Snapshot edited = next.withoutOpenPart(files).edited(TextEdit.fromLastToFirst(changes));
      files =
          next.written(
              withBoth(next.withoutOpenPart(files)),
              changes.isEmpty() ? base : base.after(edited),
              wanted);
    } else {
      files = withAdditions(withBoth(files));
    }
    return verified(present.after(files));
  }

  private Snapshot withBoth(Snapshot files) {
    return files.edited(
        TextEdit.fromLastToFirst(Stream.concat(changes.stream(), removals.stream()).toList()));
  }

  private static String textOf(DesignObject object, Design design) {
    return design.inFile(object.span()).text();
  }

  private void plan(DesignObject old, @Nullable DesignObject now, boolean switched) {
    List<FoldedProject.ScriptPlace> history = base.project().orElseThrow().historyOf(old.id());
    if (history.isEmpty()) {
      // The open part of the next script made it.
      needsScript = true;
      return;
    }
    FoldedProject.ScriptPlace made = history.getFirst();
    boolean frozen =
        tool.hasVersions()
            && history.stream()
                .map(place -> place.script().home())
                .anyMatch(path -> ScriptOrder.versionOf(path).isPresent() && hasRun.test(path));
    if (made.isComputed()
        && (now != null
            || tool.hasVersions()
            || made.script().rendered().isGenerated(made.start(), made.start() + 1))) {
      throw new InputException(
          old.name()
              + " is made by a loop, a macro or an expression, so it is edited as text. It is at "
              + made.written()
              + (frozen ? ", which has run already: make the change in a new script." : "."));
    }
    boolean inPlace =
        !frozen
            && history.size() == 1
            && present.project().orElseThrow().historyOf(old.id()).stream()
                .allMatch(place -> place.script().home().equals(made.script().home()));
    // Where a script must bring the account along, only a repeatable one can say it by itself.
    boolean sufficient =
        !tool.hasVersions()
            || (now != null
                && !switched
                && (ScriptOrder.versionOf(made.script().home()).isPresent() || isReplaced(old)));
    if (!tool.hasVersions() && (!inPlace || (switched && tool != Tool.DCM))) {
      throw new InputException(
          old.name()
              + " is made what it is by several statements, so it is edited as text. The last is at"
              + " "
              + history.getLast().written()
              + ".");
    }
    needsScript |= !inPlace || !sufficient;
    if (inPlace
        && now == null
        && (!tool.hasVersions() || ScriptOrder.versionOf(made.script().home()).isEmpty())) {
      Span place = made.written();
      removals.add(
          TextEdit.remove(
              place
                  .source()
                  .span(
                      place.start(),
                      place.end() + (place.source().text().startsWith(";", place.end()) ? 1 : 0))));
    } else if (inPlace && now != null && (sufficient || isReplaced(old))) {
      changes.add(TextEdit.replace(made.written(), asWritten(now, made)));
    }
  }

  private static boolean isReplaced(DesignObject object) {
    return object.kind() != ObjectKind.TABLE
        && object.kind() != ObjectKind.STREAM
        && EnumSet.of(Create.Mode.OR_REPLACE, Create.Mode.OR_ALTER)
            .contains(object.definition().header().mode());
  }

  /** The new definition, with its variables spelt as the old one has them. */
  private String asWritten(DesignObject object, FoldedProject.ScriptPlace old) {
    Map<String, String> forms = new HashMap<>();
    old.script().rendered().between(old.start(), old.end()).stream()
        .filter(piece -> piece.variable() != null)
        .forEach(
            piece -> forms.put(Objects.requireNonNull(piece.variable()), piece.written().text()));
    String text =
        PlaceholderForms.PLAIN
            .matcher(statementOf(object))
            .replaceAll(found ->
                java.util.regex.Matcher.quoteReplacement(
                    forms.getOrDefault(found.group(1), tool.placeholder(found.group(1)))));
    return tool == Tool.DCM || old.written().text().regionMatches(true, 0, "DEFINE", 0, 6)
        ? asDefine(text, object)
        : text;
  }

  /** A DCM project has no current schema, and a name that a gesture writes may lean on one. */
  private String statementOf(DesignObject object) {
    return tool == Tool.DCM
        ? DcmExport.asWritten(object, wanted, present.project().orElseThrow()::withVariables)
        : textOf(object, wanted);
  }

  private String asDefine(String create, DesignObject object) {
    return DcmStatements.asDefine(
        create,
        wanted.deployment().resumes().contains(object)
            || (object.canStart() && !wanted.isSuspended(object.id())));
  }

  /** Each new object gets a file of its own, beside the project's last script. */
  private Snapshot withAdditions(Snapshot files) {
    if (!removals.isEmpty()
        && additions.stream()
            .anyMatch(object ->
                tool == Tool.DCM
                    && (object.kind() == ObjectKind.TABLE || object.kind() == ObjectKind.STREAM))) {
      throw new InputException(
          "DCM cannot rename: it would drop the old object with all that it holds. Rename it in the"
              + " account first, and then in the text.");
    }
    FoldedProject project = present.project().orElseThrow();
    Snapshot result = files;
    for (DesignObject object : additions) {
      String stem =
          project.scripts().settings().folders().getFirst()
              + object.name().toLowerCase(Locale.ROOT).replaceAll("\\W", "_");
      String path = stem + ".sql";
      for (int number = 2; result.texts().containsKey(path); number++) {
        path = stem + "_" + number + ".sql";
      }
      String use =
          "USE SCHEMA "
              + project.withVariables(
                  Scope.spell(object.scope().database())
                      + "."
                      + Scope.spell(object.scope().schema()))
              + ";\n\n";
      boolean atHome =
          object.scope().database().equals(before.settings().database())
              && object.scope().schema().equals(before.settings().schema());
      result =
          result.with(
              path,
              (tool == Tool.DCM
                      ? asDefine(statementOf(object), object)
                      : (atHome ? "" : use) + statementOf(object))
                  + ";\n");
    }
    return result;
  }

  /** Scenarios, the layout and stand-ins are Freshet's own, and change as in any workspace. */
  private Snapshot withOwnFiles(Snapshot files) {
    Snapshot result = files;
    for (String path : before.snapshot().differences(wanted.snapshot())) {
      if (Snapshot.isBesidePipeline(path)) {
        result = result.taking(List.of(path), wanted.snapshot());
      } else if (path.startsWith(Snapshot.STAND_INS)) {
        result =
            result.with(
                Snapshot.OWN_STAND_INS + path.substring(Snapshot.STAND_INS.length()),
                wanted.snapshot().text(path));
      }
    }
    return result;
  }

  /** The files are read again, so that what the canvas shows is always what they say. */
  private Design verified(Design result) {
    FoldedProject project = result.project().orElseThrow();
    boolean sound =
        result.blockers().isEmpty()
            && project.leftOut().size() <= present.project().orElseThrow().leftOut().size();
    boolean unchanged =
        result.snapshot().equals(present.snapshot())
            && !wanted.snapshot().equals(before.snapshot());
    if (!sound || unchanged || !ownIds(result).equals(ownIds(wanted))) {
      Set<String> known =
          present.project().orElseThrow().leftOut().stream()
              .map(Diagnostic::message)
              .collect(Collectors.toSet());
      throw new InputException(
          "This change cannot be written into the scripts, so make it in their text."
              + Stream.concat(result.blockers().stream(), project.leftOut().stream())
                  .map(Diagnostic::message)
                  .filter(message -> !known.contains(message))
                  .findFirst()
                  .map(message -> " " + Words.sentence(message))
                  .orElse(""));
    }
    return result;
  }

  private static Set<ObjectId> ownIds(Design design) {
    return design.objects().stream()
        .filter(object -> !object.standIn())
        .map(DesignObject::id)
        .collect(Collectors.toSet());
  }
}
