package dev.freshet.export;

import static java.util.Objects.requireNonNull;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.ImportNotes;
import dev.freshet.design.PipelineFile;
import dev.freshet.design.Settings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.DcmExport;
import dev.freshet.sql.tree.Name;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Keeps an export from leaving Freshet if it would hold a guess, or lack an object. */
final class ExportGate {
  /** The kinds that hold every definition, and so whatever is guessed in any. */
  private static final Set<ExportKind> DEPLOYING =
      EnumSet.of(
          ExportKind.SQL,
          ExportKind.MIGRATION,
          ExportKind.SCHEMACHANGE,
          ExportKind.DCM,
          ExportKind.TERRAFORM);

  private static final Map<String, String> OTHER_WORDS = Map.of("TRUE", "FALSE", "XSMALL", "SMALL");

  private ExportGate() {}

  /** Why an export must not be written, which is empty if it may. */
  static List<Diagnostic> obstacles(ExportKind kind, ExportRequest request) {
    Design design = request.design();
    DeployableDesign.requireClear(design);
    if (!DEPLOYING.contains(kind)) {
      return design.settings().madeUp().isEmpty() || !dependsOnGuesses(kind, design)
          ? List.of()
          : madeUpVariables(design, design.files());
    }
    List<Diagnostic> found = new ArrayList<>(madeUpVariables(design, exportedFiles(design)));
    Design live = request.from();
    if (found.isEmpty()
        && live != null
        && (kind == ExportKind.MIGRATION || kind == ExportKind.SCHEMACHANGE)) {
      madeUpVariables(live, exportedFiles(live))
          .forEach(reason ->
              found.add(
                  Diagnostic.error(reason.span(), "In the live design: " + reason.message())
                      .withHint("Name a version of it that has the real value.")));
    }
    if (kind == ExportKind.DCM) {
      found.addAll(DcmExport.obstacles(design));
    }
    design
        .project()
        .ifPresent(project ->
            project
                .scripts()
                .unread()
                .forEach(unread ->
                    found.add(
                        Diagnostic.error(
                            design.snapshot().source(unread.file()).span(0, 0),
                            "The export would lack what this defines. "
                                + unread.reason().message()))));
    ImportNotes notes = ImportNotes.of(design);
    notes
        .madeUp()
        .forEach(note ->
            found.add(
                design.project().isPresent()
                    ? Diagnostic.error(note, "Freshet had to guess a part of this statement.")
                        .withHint(
                            "Give its variables their values, or import the project and correct the"
                                + " guess there.")
                    : Diagnostic.error(note, "The statement below holds a guess.")
                        .withHint("Correct it, and delete this comment.")));
    notes
        .leftOut()
        .forEach(note ->
            found.add(
                design.project().isPresent()
                    ? Diagnostic.error(
                            note, "The export would lack this statement, which cannot be deployed.")
                        .withHint("freshet check tells why.")
                    : Diagnostic.error(
                            note,
                            "The export would lack the statement below, which the import could not"
                                + " take.")
                        .withHint(
                            "Correct it and take it out of its comment, or do without it. Then"
                                + " delete this line.")));
    design.objects().stream()
        .filter(object -> object.lacksSource() && !object.standIn())
        .forEach(object ->
            found.add(
                Diagnostic.error(
                        design.inFile(object.definition().header().name().span()),
                        "The export would lack " + object.name() + ", which is not connected yet.")
                    .withHint("Connect it, or delete it.")));
    design.settings().suspended().forEach(name -> misspelt(name, design).ifPresent(found::add));
    return found;
  }

  private static List<PipelineFile> exportedFiles(Design design) {
    return design.files().stream()
        .filter(file -> !file.path().startsWith(Snapshot.STAND_INS))
        .toList();
  }

  /** The first use of each. */
  private static List<Diagnostic> madeUpVariables(Design design, List<PipelineFile> files) {
    Map<String, Diagnostic> found = new TreeMap<>();
    for (PipelineFile file : files) {
      file.variables()
          .forEach((name, place) -> {
            if (design.settings().madeUp().contains(name)) {
              found.putIfAbsent(
                  name,
                  Diagnostic.error(place, "The value of the variable " + name + " is made up.")
                      .withHint(
                          "Give the real one under variables in freshet.yaml. If the guess is"
                              + " right, delete it under "
                              + Settings.MADE_UP
                              + "."));
            }
          });
    }
    return List.copyOf(found.values());
  }

  /** Whether the export comes out differently with other values. */
  private static boolean dependsOnGuesses(ExportKind kind, Design design) {
    Snapshot snapshot = design.snapshot();
    for (String name : design.settings().madeUp()) {
      String other =
          YamlEdits.scalar(otherThan(requireNonNull(design.settings().variables().get(name))));
      snapshot =
          snapshot.edited(
              List.of(
                  YamlEdits.setAt(
                      YamlNode.parse(snapshot.source(Snapshot.SETTINGS)),
                      List.of("variables", name),
                      other)));
    }
    String text = kind.export(design).text();
    try {
      return !kind.export(design.after(snapshot)).text().equals(text);
    } catch (InputException _) {
      return true;
    }
  }

  /** A value that fits where this one does. */
  private static String otherThan(String value) {
    String counted =
        Pattern.compile("\\d")
            .matcher(value)
            .replaceFirst(digit -> digit.group().equals("1") ? "2" : "1");
    return counted.equals(value)
        ? OTHER_WORDS.getOrDefault(value, value.replaceFirst("('?)$", "x$1"))
        : counted;
  }

  /** A slip in a name under {@code suspended} would have the export resume that task. */
  private static Optional<Diagnostic> misspelt(Name name, Design design) {
    if (design.startedByResume(name).isPresent()) {
      return Optional.empty();
    }
    List<String> resumed = design.deployment().resumes().stream().map(DesignObject::name).toList();
    return Optional.ofNullable(
            resumed.contains(name.last())
                ? "Give its database and its schema."
                : Suggestions.didYouMean(name.last(), resumed))
        .map(hint ->
            Diagnostic.error(
                    name.span(), "It is not clear which task " + name + " is to stay suspended.")
                .withHint(hint + " If it is gone, delete it here."));
  }
}
