package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.RoutineSignature;
import dev.freshet.design.text.Template;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Query;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The objects that the files define, and what is wrong with the statements themselves. */
final class Definitions {
  final Map<ObjectId, DesignObject> objects = new LinkedHashMap<>();
  final Map<ObjectId, List<Reference>> references = new HashMap<>();

  /** Statements that are deployed though they define no object, such as grants. */
  final List<PipelineFile.Entry> extras = new ArrayList<>();

  final List<Diagnostic> problems = new ArrayList<>();

  private final Set<ObjectId> madeByBodies = new HashSet<>();
  private final Collection<DesignObject> earlierObjects;
  private final Map<ObjectId, List<Reference>> earlierUses;

  Definitions(List<PipelineFile> files, @Nullable Definitions previous) {
    earlierObjects = previous == null ? List.of() : previous.objects.values();
    earlierUses = previous == null ? Map.of() : previous.references;
    List<PipelineFile.Entry> unreadable = new ArrayList<>();
    for (PipelineFile file : files) {
      List<Span> explained = reportVariables(file);
      for (PipelineFile.Entry entry : file.entries()) {
        boolean broken = reportSyntax(entry.statement(), explained);
        switch (entry.statement()) {
          case Create create -> define(create, entry, broken);
          case Statement.Unreadable _ -> unreadable.add(entry);
          default -> sort(entry);
        }
      }
    }
    unreadable.forEach(this::keepPicture);
    references.values().stream()
        .flatMap(List::stream)
        .filter(use -> use.use() == Reference.Use.CREATE)
        .forEach(use -> madeByBodies.add(use.target()));
    references.replaceAll((_, uses) -> uses.stream().map(this::found).toList());
  }

  Reference found(Reference use) {
    return use.among(id -> objects.containsKey(id) || madeByBodies.contains(id));
  }

  private List<Span> reportVariables(PipelineFile file) {
    List<Span> errors = new ArrayList<>();
    List<Token> tokens =
        file.unknownVariables().isEmpty() ? List.of() : Lexer.tokens(file.filled());
    for (Template.Unknown unknown : file.unknownVariables()) {
      Token around =
          tokens.stream()
              .filter(token -> token.span().end() > unknown.span().start())
              .findFirst()
              .orElseThrow();
      if (around.kind() != Token.Kind.COMMENT) {
        Diagnostic.Severity severity =
            around.isString() ? Diagnostic.Severity.WARNING : Diagnostic.Severity.ERROR;
        problems.add(
            new Diagnostic(
                severity,
                unknown.span(),
                "The variable '" + unknown.name() + "' has no value.",
                "Give it one under variables in freshet.yaml."));
        if (!around.isString()) {
          errors.add(unknown.span());
        }
      }
    }
    return errors;
  }

  private boolean reportSyntax(Statement statement, List<Span> explained) {
    boolean broken = false;
    for (Statement each : Trees.walk(statement)) {
      if (each instanceof Statement.Unreadable unreadable) {
        broken = true;
        if (explained.stream().noneMatch(span -> statement.span().contains(span.start()))) {
          problems.add(unreadable.problem());
        }
      }
    }
    return broken;
  }

  private void define(Create create, PipelineFile.Entry entry, boolean broken) {
    Name name = create.header().name();
    if (name.parts().isEmpty() || create.header().modifiers().contains(Create.Modifier.TEMPORARY)) {
      String hint =
          name.parts().isEmpty()
              ? "Write the name out, or use a {{ variable }}."
              : "Create a temporary object in the body that uses it.";
      refuse(
          create.header().span(),
          "This object would not outlast the session that deploys it.",
          hint);
      return;
    }
    ObjectId id = entry.scope().resolve(create.header().kind(), name);
    DesignObject namesake = objects.get(id);
    if (namesake != null
        && !RoutineSignature.ofAny(namesake.definition()).equals(RoutineSignature.ofAny(create))) {
      id = RoutineSignature.identify(id, create);
      namesake = objects.get(id);
    }
    if (namesake != null) {
      refuse(
          name.span(),
          id + " is defined twice.",
          "The other is at " + namesake.span() + ". Keep one.");
      return;
    }
    objects.put(id, new DesignObject(id, create, create.span(), entry.scope(), broken));
    List<Reference> uses = new ArrayList<>(entry.references());
    if (broken) {
      Set<Reference.Use> ofHeader =
          EnumSet.of(Reference.Use.AFTER, Reference.Use.FINALIZE, Reference.Use.TEST);
      earlierReferences(id).stream()
          .filter(old ->
              !ofHeader.contains(old.use())
                  && uses.stream()
                      .noneMatch(
                          now -> now.use() == old.use() && now.target().equals(old.target())))
          .toList()
          .forEach(uses::add);
    }
    references.put(id, List.copyOf(uses));
  }

  private void sort(PipelineFile.Entry entry) {
    Statement statement = entry.statement();
    switch (statement) {
      case Command.Use _ -> {}
      case Ddl.Grant _, Ddl.GrantRole _ -> extras.add(entry);
      case Statement.Unsupported other when other.feature().equals("SnowSQL commands") ->
          ignore(statement, "Only SnowSQL reads this line.");
      case Statement.Unsupported other when other.harmless() || other.definesSomething() ->
          extras.add(entry);
      case Ddl.Alter alter
          when alter.target().kind() == ObjectKind.DYNAMIC_TABLE
              && alter.alterations().getFirst() instanceof Alteration.Suspend ->
          extras.add(entry);
      case Ddl.Alter alter
          when alter.alterations().stream()
              .allMatch(a -> a instanceof Alteration.Resume || a instanceof Alteration.Suspend) ->
          ignore(
              statement, "Every task is resumed, but for those under suspended in freshet.yaml.");
      case Ddl.Alter alter
          when alter.alterations().stream()
              .allMatch(a -> mayStandAlone(a, alter.target().kind())) ->
          extras.add(entry);
      case Ddl.Alter alter when alter.alterations().getFirst() instanceof Alteration.CommitGraph ->
          ignore(statement, "Every deployment commits every graph.");
      case Query _, Command.Show _, Command.Describe _, Command.DescribeResult _ ->
          ignore(statement, "Run it in the console.");
      case Command.OnFiles files
          when files.verb() == Command.FileVerb.LIST || files.verb() == Command.FileVerb.GET ->
          ignore(statement, "Run it in the console.");
      case Ddl _ -> misplaced(statement, "Change the object's CREATE statement instead.");
      case Command.SetVariables _ ->
          misplaced(statement, "Use variables in freshet.yaml, and {{ name }} here.");
      default ->
          misplaced(statement, "To run it before a simulation, move it to a scenario's setup.");
    }
  }

  /**
   * Whether a statement leaves the design's graph unchanged. Some such statements cannot be written
   * as part of a CREATE.
   */
  private static boolean mayStandAlone(Alteration alteration, ObjectKind kind) {
    return switch (alteration) {
      case Alteration.Tags _,
          Alteration.Other _,
          Alteration.AddConstraint _,
          Alteration.ColumnComment _,
          Alteration.Frozen _,
          Alteration.Clustering _,
          Alteration.ExecuteAs _,
          Alteration.DropKey _ ->
          true;
      case Alteration.SetProperties set ->
          (kind != ObjectKind.TASK && kind != ObjectKind.TASK_GRAPH)
              || set.properties().stream().allMatch(p -> p.name().text().equals("COMMENT"));
      default -> false;
    };
  }

  private void ignore(Statement statement, String hint) {
    problems.add(
        new Diagnostic(
            Diagnostic.Severity.WARNING,
            statement.span(),
            "This statement is left out of runs and exports.",
            hint));
  }

  private void misplaced(Statement statement, String hint) {
    refuse(statement.span(), "A pipeline file holds only CREATE, GRANT and USE.", hint);
  }

  private void refuse(Span span, String message, String hint) {
    problems.add(Diagnostic.error(span, message).withHint(hint));
  }

  /**
   * An object whose text has become part of an unreadable statement keeps its last readable
   * definition.
   */
  private void keepPicture(PipelineFile.Entry entry) {
    Span span = entry.statement().span();
    for (DesignObject old : earlierObjects) {
      if (!objects.containsKey(old.id())
          && old.file().equals(span.source().name())
          && seemsToDefine(span.text(), old)) {
        objects.put(
            old.id(), new DesignObject(old.id(), old.definition(), span, old.scope(), true));
        references.put(old.id(), earlierReferences(old.id()));
      }
    }
    if (entry.statement() instanceof Statement.Unreadable(_, Create.Header header, _)
        && header != null) {
      ObjectId id = entry.scope().resolve(header.kind(), header.name());
      if (objects.putIfAbsent(
              id, new DesignObject(id, new Create.Plain(header, span), span, entry.scope(), true))
          == null) {
        references.put(id, earlierReferences(id));
      }
    }
  }

  private static boolean seemsToDefine(String text, DesignObject object) {
    String name = Pattern.quote(object.definition().header().name().span().text());
    return Pattern.compile("(?<![\\w$.])" + name + "(?![\\w$])", Pattern.CASE_INSENSITIVE)
        .matcher(text)
        .results()
        .map(found -> text.substring(Math.max(0, found.start() - 40), found.start()))
        .anyMatch(before ->
            before.matches(
                "(?is).*(\\bCREATE\\b[\\w\\s]*|(?<!\\bON )\\b"
                    + object.kind().keyword()
                    + "\\s+)"));
  }

  private List<Reference> earlierReferences(ObjectId id) {
    return earlierUses.getOrDefault(id, List.of());
  }
}
