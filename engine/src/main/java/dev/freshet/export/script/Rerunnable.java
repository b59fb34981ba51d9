package dev.freshet.export.script;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.sql.ForeignCreate;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Rewrites the user's statements so that running them again does no harm. */
public final class Rerunnable {
  /** Stands above a statement that is for the first run only. */
  static final String ONCE = "-- FIRST RUN ONLY";

  /** CREATE OR ALTER could drop their columns, rows or files, or change what they load. */
  private static final Set<ObjectKind> HOLD_STATE =
      EnumSet.of(
          ObjectKind.TABLE,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.EXTERNAL_TABLE,
          ObjectKind.MATERIALIZED_VIEW,
          ObjectKind.STREAM,
          ObjectKind.SEQUENCE,
          ObjectKind.STAGE,
          ObjectKind.PIPE);

  private final Set<ObjectId> tracked;
  private final Comments comments;

  public Rerunnable(DeployableDesign deployable) {
    tracked = deployable.tracked();
    comments = new Comments(deployable.design());
  }

  /** What to run for a step, under its comments. */
  public List<String> statements(Deployment.Step step) {
    DesignObject object = step.object();
    List<String> statements =
        new ArrayList<>(
            object == null
                ? List.of(step.statement().span().text())
                : mode(object) == Create.Mode.OR_ALTER
                    ? Spelling.createOrAlter(object)
                    : List.of(Spelling.create(object, mode(object))));
    statements.set(0, comments.of(step.statement()) + statements.getFirst());
    return statements;
  }

  /** The same for a script that may meet the objects of its own last run. */
  List<String> statementsToRepeat(Deployment.Step step) {
    DesignObject object = step.object();
    String above = comments.of(step.statement());
    if (object != null && mode(object) == Create.Mode.OR_REPLACE) {
      return List.of(above + Spelling.replace(object));
    } else if (!canRepeat(step)) {
      return List.of(above + ONCE + "\n" + step.statement().span().text());
    }
    return foreignCreate(step)
        .filter(create ->
            create.mode() != Create.Mode.OR_ALTER
                || create.keywords().text().matches("(?is).*TABLE"))
        .map(create -> {
          Span whole = step.statement().span();
          return above
              + "CREATE "
              + create.keywords().text()
              + " IF NOT EXISTS "
              + whole.source().span(create.name().span().start(), whole.end()).text();
        })
        .map(List::of)
        .orElseGet(() -> statements(step));
  }

  /** Whether a second run of a step is known to neither fail nor take anything away. */
  public static boolean canRepeat(Deployment.Step step) {
    return switch (step.statement()) {
      case Ddl.Grant grant ->
          !grant.privileges().contains("OWNERSHIP")
              || grant.span().text().matches("(?is).*\\bCOPY\\s+CURRENT\\s+GRANTS");
      case Ddl.Alter alter ->
          alter.alterations().stream()
              .allMatch(each ->
                  switch (each) {
                    case Alteration.AddConstraint _, Alteration.DropKey _ -> false;
                    case Alteration.Other other ->
                        other.harmless()
                            && Tokens.of(alter.span()).stream()
                                .noneMatch(token -> token.is("DROP") || token.is("RENAME"));
                    default -> true;
                  });
      case Statement.Unsupported other ->
          foreignCreate(step).isPresent()
              || other
                  .span()
                  .text()
                  .matches("(?is)(GRANT(?!\\s+OWNERSHIP)|REVOKE|COMMENT|USE|SHOW|DESC).*");
      default -> true;
    };
  }

  static Optional<ForeignCreate> foreignCreate(Deployment.Step step) {
    return step.statement() instanceof Statement.Unsupported other
        ? ForeignCreate.of(other)
        : Optional.empty();
  }

  /**
   * What holds no state is replaced, unless a stream lies over it. Even OR ALTER would turn change
   * tracking off beneath a stream.
   */
  private Create.Mode mode(DesignObject object) {
    if (tracked.contains(object.id()) || HOLD_STATE.contains(object.kind())) {
      return Create.Mode.IF_NOT_EXISTS;
    }
    if (object.definition() instanceof Create.Task
        || object.definition() instanceof Create.Graph
        || object.definition() instanceof Create.Alert
        || object.definition().header().mode() == Create.Mode.OR_ALTER) {
      return Create.Mode.OR_ALTER;
    }
    return switch (object.kind()) {
      case PROCEDURE, FUNCTION, VIEW -> Create.Mode.OR_REPLACE;
      default -> Create.Mode.IF_NOT_EXISTS;
    };
  }
}
