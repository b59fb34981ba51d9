package dev.freshet.check.pitfall;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.check.model.Body;
import dev.freshet.check.model.BodyStep;
import dev.freshet.check.model.Inventory;
import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.check.report.SourceEdit;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files that are loaded twice or lost, and objects that nothing keeps up to date. */
final class IngestPitfalls {
  private IngestPitfalls() {}

  /** A COPY into a table, and the pipe that holds it if one does. */
  private record Copy(Dml.Load tree, Scope scope, @Nullable DesignObject pipe) {
    ObjectId table() {
      return scope.resolve(ObjectKind.TABLE, tree.table());
    }

    Optional<ObjectId> stage() {
      return Optional.ofNullable(tree.from().name())
          .map(name -> scope.resolve(ObjectKind.STAGE, name));
    }

    Optional<Property> option(String name) {
      return tree.options().stream()
          .filter(option -> option.name().text().equals(name))
          .findFirst();
    }

    Optional<Property> option(String name, String value) {
      return option(name).filter(option -> option.value().text().equalsIgnoreCase(value));
    }

    Optional<String> pattern() {
      return option("PATTERN").map(option -> option.value().text());
    }

    boolean sharesFilesWith(Copy other) {
      String path = tree.from().path();
      String otherPath = other.tree.from().path();
      return stage().isPresent()
          && stage().equals(other.stage())
          && table().equals(other.table())
          && (path.startsWith(otherPath) || otherPath.startsWith(path))
          && (pattern().isEmpty()
              || other.pattern().isEmpty()
              || pattern().equals(other.pattern()));
    }
  }

  static void loadedTwice(Pipeline pipeline, Report report) {
    List<Copy> pipes = new ArrayList<>();
    for (DesignObject pipe : pipeline.inventory().all(ObjectKind.PIPE)) {
      if (pipe.body().orElse(null) instanceof Dml.Load load) {
        var copy = new Copy(load, pipe.innerScope(), pipe);
        besidePipes(copy, pipes, report);
        pipes.add(copy);
      }
    }
    // A script that loads once, ahead of its pipe, takes the files that the pipe will never hear
    // of.
    for (Copy copy : copies(pipeline.script().steps().stream())) {
      besidePipes(
          copy,
          pipes.stream().filter(pipe -> isBefore(pipe.tree.span(), copy.tree.span())).toList(),
          report);
    }
    for (Body body : pipeline.bodies()) {
      for (Copy copy : copies(body.steps().stream())) {
        besidePipes(copy, pipes, report);
        copy.option("FORCE", "TRUE")
            .filter(_ -> !startsAfresh(copy, body))
            .ifPresent(force ->
                report
                    .add(
                        Rule.LOADED_TWICE,
                        force.span(),
                        "Each run loads every file into "
                            + copy.table().name()
                            + " again, since FORCE ignores what was loaded before.",
                        "Leave FORCE out, or add PURGE = TRUE.")
                    .fix("Remove FORCE", SourceEdit.remove(force.span())));
      }
    }
  }

  private static boolean isBefore(Span first, Span second) {
    return first.source() == second.source() && first.start() < second.start();
  }

  private static boolean startsAfresh(Copy copy, Body body) {
    return copy.option("PURGE", "TRUE").isPresent()
        || body.opaque()
        || body.steps().stream()
            .anyMatch(step ->
                step.empties(copy.table())
                    || step.statement() instanceof Dml.Delete
                    || body.makesTemporary(copy.table())
                    || (step.statement() instanceof Command.OnFiles files
                        && files.verb() == Command.FileVerb.REMOVE));
  }

  private static void besidePipes(Copy copy, List<Copy> pipes, Report report) {
    pipes.stream()
        .filter(copy::sharesFilesWith)
        .findFirst()
        .map(Copy::pipe)
        .ifPresent(pipe ->
            report.add(
                Rule.LOADED_TWICE,
                copy.tree.from().span(),
                "%s loads these files into %s too. A pipe has a memory of its own, so their rows arrive twice."
                    .formatted(pipe.name(), copy.table().name()),
                "Keep one of the two, or give each a path of its own."));
  }

  static void badRowsPurged(Pipeline pipeline, Report report) {
    for (Copy copy : copies(pipeline.steps())) {
      copy.option("PURGE", "TRUE")
          .filter(_ -> copy.option("ON_ERROR", "CONTINUE").isPresent())
          .ifPresent(purge ->
              report.add(
                  Rule.BAD_ROWS_PURGED,
                  purge.span(),
                  "CONTINUE leaves bad rows out, and PURGE then deletes the file that holds them.",
                  "Use ON_ERROR = SKIP_FILE, which keeps a bad file, or leave PURGE out."));
    }
  }

  private static List<Copy> copies(Stream<BodyStep> steps) {
    return steps
        .flatMap(step ->
            step.statement() instanceof Dml.Load load
                ? Stream.of(new Copy(load, step.scope(), null))
                : Stream.empty())
        .toList();
  }

  /** A body that the text does not show may refresh anything. */
  static void neverRefreshed(Pipeline pipeline, Report report) {
    if (pipeline.bodies().stream().anyMatch(Body::opaque) || pipeline.script().opaque()) {
      return;
    }
    Set<ObjectId> byHand = new HashSet<>();
    pipeline
        .steps()
        .filter(step ->
            step.statement() instanceof Ddl.Alter alter
                && alter.alterations().getFirst() instanceof Alteration.Refresh)
        .forEach(step -> step.subject().ifPresent(byHand::add));
    Inventory inventory = pipeline.inventory();
    Set<ObjectId> read = new HashSet<>();
    inventory
        .all(ObjectKind.DYNAMIC_TABLE)
        .forEach(table -> read.addAll(inventory.analyses().readBy(table.id())));
    for (DesignObject object : inventory.all()) {
      if (!byHand.contains(object.id())
          && !read.contains(object.id())
          && !(object.definition() instanceof Create.Clone)) {
        switch (object.kind()) {
          case DYNAMIC_TABLE -> downstream(object, inventory, report);
          case STAGE -> directory(object, pipeline, report);
          case PIPE, EXTERNAL_TABLE -> untold(object, inventory, report);
          default -> {}
        }
      }
    }
  }

  /** Only the end of a chain is reported, since a lag there mends all of it. */
  private static void downstream(DesignObject table, Inventory inventory, Report report) {
    inventory
        .property(table.id(), Setting.TARGET_LAG)
        .filter(lag -> lag.value().text().equalsIgnoreCase("DOWNSTREAM"))
        .ifPresent(lag ->
            report
                .add(
                    Rule.NEVER_REFRESHED,
                    lag.span(),
                    table.name()
                        + " is refreshed only for a dynamic table that reads it, and there is none."
                        + " It keeps its first rows for ever.",
                    "Give it a lag of its own.")
                .fix("Use a lag of 5 minutes", new SourceEdit(lag.value().span(), "'5 minutes'")));
  }

  private static void directory(DesignObject stage, Pipeline pipeline, Report report) {
    Property directory = pipeline.inventory().property(stage.id(), Setting.DIRECTORY).orElse(null);
    List<ObjectId> streams = pipeline.streamsOn(stage.id());
    if (directory != null
        && !streams.isEmpty()
        && directory.option("ENABLE").filter("TRUE"::equalsIgnoreCase).isPresent()
        && directory.option("AUTO_REFRESH").filter("TRUE"::equalsIgnoreCase).isEmpty()) {
      report
          .add(
              Rule.NEVER_REFRESHED,
              directory.span(),
              "Nothing refreshes the directory of %s, so %s never sees a file."
                  .formatted(stage.name(), streams.getFirst().name()),
              "Set AUTO_REFRESH = TRUE, or run ALTER STAGE ... REFRESH in a task.")
          .fix(
              "Refresh it automatically",
              new SourceEdit(directory.value().span(), "(ENABLE = TRUE AUTO_REFRESH = TRUE)"));
    }
  }

  /**
   * Something outside Snowflake may tell a pipe or an external table of its files, so this is a
   * hint.
   */
  private static void untold(DesignObject object, Inventory inventory, Report report) {
    Setting setting = object.kind() == ObjectKind.PIPE ? Setting.AUTO_INGEST : Setting.AUTO_REFRESH;
    if (!Boolean.parseBoolean(
        inventory.setting(object.id(), setting).orElse(setting.defaultValue()))) {
      report.add(
          Rule.NEVER_REFRESHED,
          Severity.HINT,
          object.definition().header().name().span(),
          "Nothing in the pipeline tells " + object.name() + " of new files.",
          "Set " + setting + " = TRUE, unless something else does.");
    }
  }
}
