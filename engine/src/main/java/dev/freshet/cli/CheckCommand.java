package dev.freshet.cli;

import static java.util.Comparator.comparing;

import dev.freshet.check.Checker;
import dev.freshet.check.NewFindings;
import dev.freshet.check.report.Finding;
import dev.freshet.cli.option.EnvironmentOptions;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.FindingPrinter;
import dev.freshet.design.Design;
import dev.freshet.design.ProjectSettings;
import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.TextFile;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.migration.Baseline;
import dev.freshet.project.ScriptOrder;
import dev.freshet.verdict.Coverage;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Check workspaces or SQL scripts without running them.")
final class CheckCommand extends Subcommand {
  private static final String NOTHING_READ = "nothing-read";

  private enum Format {
    TEXT,
    JSON,
    SARIF,
    MARKDOWN
  }

  private enum Threshold {
    ERROR,
    WARNING
  }

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A workspace, a SQL file, or a folder of SQL files.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "text|json|sarif|markdown",
      description = "How to print findings (default: text).")
  private Format format = Format.TEXT;

  @Mixin private EnvironmentOptions environment = new EnvironmentOptions();

  @Option(
      names = "--from-git",
      paramLabel = "REVISION",
      description = "Report only what is new since this git revision.")
  private @Nullable String revision;

  @Option(
      names = "--lenient",
      description = "Only warn of rules about privileges and the layout of graphs.")
  private boolean lenient;

  @Option(
      names = "--fail-on",
      paramLabel = "error|warning",
      description = "The mildest finding that makes the status 1 (default: error).")
  private Threshold threshold = Threshold.ERROR;

  /** For each folder, its design at the revision and now. */
  private final Map<Design, Design> compared = new LinkedHashMap<>();

  @Override
  public Integer call() {
    List<FindingPrinter.Placed> findings = new ArrayList<>();
    Map<Path, Source> scripts = new LinkedHashMap<>();
    List<Reason> reasons = new ArrayList<>();
    List<Path> loose = new ArrayList<>();
    for (Path path : paths) {
      Snapshot files = Workspace.canOpen(path) ? Workspace.read(path) : null;
      if (files != null
          && (Workspace.isWorkspace(path)
              || revision != null
              || environment.isGiven()
              || !isLoose(files))) {
        checkFolder(path, files, reasons)
            .forEach(finding ->
                findings.add(
                    new FindingPrinter.Placed(
                        path.resolve(finding.span().source().name()).normalize(), finding)));
      } else if (environment.isGiven() || revision != null) {
        throw new InputException(
            (revision == null ? "--env and --var need" : "--from-git needs")
                + " a workspace or a folder of scripts, and "
                + path
                + " is neither.");
      } else {
        List<Path> named = scriptsIn(path);
        named.forEach(file -> scripts.putIfAbsent(file.toAbsolutePath().normalize(), read(file)));
        if (named.isEmpty()) {
          reasons.add(
              Reason.inconclusive(
                  NOTHING_READ,
                  path.toString(),
                  path + " holds neither a freshet.yaml nor any .sql file.",
                  "Name the folder that holds the SQL."));
        } else {
          loose.add(path);
        }
      }
    }
    if (!loose.isEmpty() && scripts.values().stream().noneMatch(Checker::readsAnyOf)) {
      reasons.add(nothingRead(Words.some(loose.stream().map(Path::toString).toList(), 3)));
    }
    Checker.check(List.copyOf(scripts.values()), lenient)
        .forEach(finding ->
            findings.add(
                new FindingPrinter.Placed(Path.of(finding.span().source().name()), finding)));
    findings.stream()
        .filter(placed -> fails(placed.finding().severity()))
        .map(FindingPrinter.Placed::reason)
        .forEach(reasons::add);
    var verdict = new Verdict(reasons, Coverage.NONE);
    verdict
        .reasons(Outcome.INCONCLUSIVE)
        .forEach(reason -> console().say("inconclusive: " + reason.text()));
    var printer = new FindingPrinter(findings, verdict, console().out());
    switch (format) {
      case TEXT -> printer.text();
      case JSON -> printer.json();
      case SARIF -> printer.sarif();
      case MARKDOWN -> compared.forEach(printer.markdown()::changes);
    }
    return ExitStatus.of(verdict);
  }

  /** Scripts that no tool runs, and that are just what they say, are checked as one session. */
  private static boolean isLoose(Snapshot files) {
    return files.pipelineFiles().stream().noneMatch(ScriptOrder::isMigration)
        && ProjectSettings.scriptsOf(files, null).isPlainText();
  }

  private List<Finding> checkFolder(Path path, Snapshot files, List<Reason> reasons) {
    Design design = environment.designOf(files, path);
    design
        .project()
        .ifPresent(
            project -> project.scripts().unread().forEach(unread -> reasons.add(unread.reason())));
    if (!Checker.readsAnyOf(design)) {
      reasons.add(nothingRead(path.toString()));
    }
    List<Finding> found = Checker.check(design, lenient);
    if (revision == null) {
      return found;
    }
    Snapshot old =
        environment.withVariables(new Baseline.Revision(revision).readBeside(path, files));
    Design before;
    try {
      before = Design.of(old, design.environment().orElse(null), path);
    } catch (InputException unreadable) {
      console()
          .say(
              "All findings count as new, since "
                  + revision
                  + " cannot be read: "
                  + unreadable.getMessage());
      return found;
    }
    compared.put(before, design);
    return NewFindings.among(found, Checker.check(before, lenient));
  }

  private boolean fails(Severity severity) {
    return severity == Severity.ERROR
        || (severity == Severity.WARNING && threshold == Threshold.WARNING);
  }

  private static Reason nothingRead(String where) {
    return Reason.inconclusive(
        NOTHING_READ,
        where,
        "No statement in " + where + " could be checked.",
        "Name the files that define the pipeline.");
  }

  private static Source read(Path file) {
    String text = TextFile.read(file).text();
    if (text.indexOf('\0') >= 0) {
      throw new InputException(file + " is not a text file. Name a SQL script.");
    }
    return new Source(file.toString(), text);
  }

  private static List<Path> scriptsIn(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> all = Files.walk(path)) {
      return all.filter(file ->
              Files.isRegularFile(file)
                  && file.toString().toLowerCase(Locale.ROOT).endsWith(".sql"))
          .filter(file ->
              StreamSupport.stream(path.relativize(file).spliterator(), false)
                  .noneMatch(part -> part.toString().startsWith(".")))
          .sorted(comparing(CheckCommand::withNumbersPadded))
          .toList();

    } catch (IOException | UncheckedIOException e) {
      throw new InputException("Cannot read all of " + path + ". Check that you may read it.", e);
    }
  }

  /** Pads numbers with zeros, so that V2__a.sql sorts before V10__b.sql. */
  private static String withNumbersPadded(Path file) {
    return Pattern.compile("\\d+")
        .matcher(file.toString())
        .replaceAll(
            number -> "0".repeat(Math.max(0, 20 - number.group().length())) + number.group());
  }
}
