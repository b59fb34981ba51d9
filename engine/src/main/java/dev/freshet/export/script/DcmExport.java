package dev.freshet.export.script;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.design.text.TextEdit;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.output.Export;
import dev.freshet.project.DcmStatements;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A DCM project: a manifest, and a DEFINE with full names for each object. */
public final class DcmExport {
  private static final String MANIFEST = "manifest.yml";
  private static final String DEFINITIONS = "pipeline.sql";
  private static final Pattern QUALIFIERS =
      Pattern.compile("(?:(?:[\\w$]+|\"[^\"]*\")\\.{1,2}){0,2}\\z");
  private static final int LONGEST_NAME = 600;
  private static final Set<ObjectKind> DEFINABLE =
      EnumSet.of(
          ObjectKind.DATABASE,
          ObjectKind.SCHEMA,
          ObjectKind.ROLE,
          ObjectKind.WAREHOUSE,
          ObjectKind.TABLE,
          ObjectKind.VIEW,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.STREAM,
          ObjectKind.TASK,
          ObjectKind.TASK_GRAPH,
          ObjectKind.ALERT,
          ObjectKind.PIPE,
          ObjectKind.STAGE,
          ObjectKind.FILE_FORMAT,
          ObjectKind.SEQUENCE,
          ObjectKind.PROCEDURE,
          ObjectKind.FUNCTION);

  private DcmExport() {}

  /** The statements of a design that a DCM project cannot hold. */
  public static List<Diagnostic> obstacles(Design design) {
    return new DeployableDesign(design)
        .steps().stream()
            .filter(step -> !step.implied())
            .flatMap(step ->
                obstacle(step)
                    .map(what ->
                        Diagnostic.error(
                                design.inFile(step.statement().span()).firstLine(),
                                "A DCM project cannot hold " + what + ".")
                            .withHint(
                                "Deploy it apart, and leave a stand-in for it here if the pipeline"
                                    + " uses it."))
                    .stream())
            .toList();
  }

  private static Optional<String> obstacle(Deployment.Step step) {
    return Optional.ofNullable(
        switch (step.statement()) {
          case Create.Clone _ -> "a clone";
          case Create.Table table
              when table.header().kind() == ObjectKind.TABLE
                  && (table.query() != null || table.like() != null || table.template() != null) ->
              "a table that does not list its columns, or is filled by a query";
          case Create create ->
              DEFINABLE.contains(create.header().kind())
                  ? null
                  : "this " + create.header().kind().keyword().toLowerCase(Locale.ROOT);
          default ->
              step.statement().span().text().regionMatches(true, 0, "GRANT", 0, 5)
                  ? null
                  : "a statement that is neither a definition nor a GRANT";
        });
  }

  /** {@code present} are the names of the files that the folder has so far. */
  public static Export of(Design design, List<String> present) {
    var deployable = new DeployableDesign(design);
    List<String> statements = new ArrayList<>();
    List<String> needed = new ArrayList<>(deployable.prerequisites());
    for (Deployment.Step step : deployable.steps()) {
      DesignObject object = step.object();
      if (step.implied()) {
        ObjectId container = DeployableDesign.createdBy(step);
        needed.add(container.family().keyword().toLowerCase(Locale.ROOT) + " " + container);
      } else {
        String text =
            withFullNames(step, design, UnaryOperator.identity(), UnaryOperator.identity());
        statements.add(
            (object == null
                    ? text
                    : DcmStatements.asDefine(text, deployable.resumes().contains(object)))
                + ";\n");
      }
    }
    SortedMap<String, String> files = new TreeMap<>();
    files.put(
        "sources/definitions/" + DEFINITIONS,
        Schemachange.shielded(
            "-- Whatever loses its DEFINE is dropped by the next deployment.\n\n"
                + String.join("\n", statements)));
    List<String> warnings = new ArrayList<>(deployable.warnings());
    if (!needed.isEmpty()) {
      warnings.add(
          "The account must have the "
              + Words.list(needed)
              + ". The project does not define them, and so never drops them.");
    }
    if (!present.contains(MANIFEST)) {
      files.put(
          MANIFEST,
          """
          manifest_version: 2
          type: DCM_PROJECT
          default_target: main
          targets:
            main:
              # Your organization and account, as in MYORG-MYACCOUNT.
              account_identifier: ''
              # The full name of the DCM project, in a schema that it does not define.
              project_name: ''
              project_owner: %s
          """
              .formatted(YamlEdits.scalar(Scope.spell(design.settings().role()))));
      warnings.add("Fill in account_identifier and project_name in manifest.yml.");
    }
    return new Export(files, warnings, false);
  }

  /**
   * An object's CREATE as its file has it, variables and all, but with full names.
   *
   * @param spelling writes a full name with the project's variables
   */
  public static String asWritten(
      DesignObject object, Design design, UnaryOperator<String> spelling) {
    return withFullNames(
        new Deployment.Step(object.definition(), object.scope(), object, false),
        design,
        design::inFile,
        spelling);
  }

  /** A project has no current schema. {@code place} leads to the text that is to be given. */
  private static String withFullNames(
      Deployment.Step step,
      Design design,
      UnaryOperator<Span> place,
      UnaryOperator<String> spelling) {
    Span whole = step.statement().span();
    Span shown = place.apply(whole);
    NavigableMap<Integer, TextEdit> edits = new TreeMap<>();
    BiConsumer<Span, ObjectId> qualify =
        (name, id) -> {
          Matcher before =
              QUALIFIERS
                  .matcher(whole.source().text())
                  .region(Math.max(whole.start(), name.start() - LONGEST_NAME), name.start());
          Span all = whole.source().span(before.find() ? before.start() : name.start(), name.end());
          Span written = place.apply(all);
          if (all.text().split("\\.+", -1).length < id.parts().size()) {
            edits.put(
                written.start(),
                new TextEdit(
                    "",
                    written.start() - shown.start(),
                    written.end() - shown.start(),
                    spelling.apply(id.toString())));
          }
        };
    for (Reference use : design.found(Reference.in(step.statement(), step.scope()))) {
      boolean isQualifier =
          step.object() != null
              && use.use() == Reference.Use.MENTION
              && use.target().family() == ObjectKind.TABLE;
      boolean exists = design.find(use.target()).isPresent() || step.object() == null;
      if (use.span().source() == whole.source()
          && exists
          && !isQualifier
          && isJust(use.span(), use.target())) {
        qualify.accept(use.span(), use.target());
      }
    }
    if (step.statement() instanceof Create create) {
      qualify.accept(create.header().name().span(), DeployableDesign.createdBy(step));
    }
    String result = shown.text();
    for (TextEdit edit : edits.descendingMap().values()) {
      result = edit.applyTo(result);
    }
    return result;
  }

  /** A name within a string that has escapes, or that is put together, stays as it is. */
  private static boolean isJust(Span name, ObjectId target) {
    return name.text().replace("\"", "").equalsIgnoreCase(target.name())
        && target.toString().indexOf('\'') < 0;
  }
}
