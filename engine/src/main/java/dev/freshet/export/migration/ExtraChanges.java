package dev.freshet.export.migration;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Reference;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.Rerunnable;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Migrates the statements that define no object: grants, tags and the like. */
final class ExtraChanges {
  private final Set<List<Object>> old;
  private final List<Deployment.Step> gone;
  private final Set<ObjectId> touched;
  private final Set<ObjectId> madeAnew;
  private final LossReport losses;

  /**
   * Compares the statements of the two designs.
   *
   * @param touched the objects that some statement creates, changes or drops
   * @param madeAnew those of them that lack what was once attached to their names
   */
  ExtraChanges(
      DesignDifference difference,
      LossReport losses,
      Set<ObjectId> touched,
      Set<ObjectId> madeAnew) {
    this.touched = touched;
    this.madeAnew = madeAnew;
    this.losses = losses;
    // What is attached to an object stays with it when it is renamed.
    Function<Deployment.Step, List<Object>> renamed =
        step -> essence(step, difference.renames()::newIdOf);
    old = extras(difference.before()).map(renamed).collect(toSet());
    Set<List<Object>> kept = extras(difference.after()).map(ExtraChanges::essence).collect(toSet());
    gone = extras(difference.before()).filter(step -> !kept.contains(renamed.apply(step))).toList();
  }

  /** Takes back the grants that the new design no longer makes. */
  void revoke(ScriptWriter script) {
    for (Deployment.Step step : gone) {
      List<Token> tokens = Tokens.of(step.statement().span());
      int to = Tokens.indexOf(tokens, "TO");
      Name grantee = grantee(step.statement());
      if (grantee != null && to > 0 && tokens.getFirst().is("GRANT")) {
        String what = tokens.get(1).span().to(tokens.get(to - 1).span()).text();
        String whom = tokens.get(to + 1).span().to(grantee.span()).text();
        script.write(step, List.of("REVOKE " + what + " FROM " + whom));
      } else if (!step.implied()) {
        losses.note(
            "This is no longer in the design, and is not undone: "
                + step.statement().span().firstLine().text());
      }
    }
  }

  /** Whether a step of the new design has to run. A revoke may have taken more than its share. */
  boolean isDue(Deployment.Step step) {
    Statement statement = step.statement();
    if (!old.contains(essence(step))) {
      return true;
    }
    if (statement instanceof Ddl.Grant grant
        && (gone.stream().anyMatch(other -> other.statement() instanceof Ddl.Grant)
            || (grant.reach() == Ddl.Reach.ALL && !touched.isEmpty()))) {
      return true;
    }
    return !step.implied()
        && Reference.in(statement, step.scope()).stream()
            .map(Reference::target)
            .anyMatch((Rerunnable.canRepeat(step) ? touched : madeAnew)::contains);
  }

  private static @Nullable Name grantee(Statement statement) {
    return switch (statement) {
      case Ddl.Grant grant when !grant.privileges().contains("OWNERSHIP") -> grant.role();
      case Ddl.GrantRole grant -> grant.grantee();
      default -> null;
    };
  }

  private static Stream<Deployment.Step> extras(DeployableDesign side) {
    return side.steps().stream().filter(step -> step.object() == null);
  }

  private static List<Object> essence(Deployment.Step step) {
    return essence(step, UnaryOperator.identity());
  }

  /** Its words, and apart from them the objects that it names. */
  private static List<Object> essence(Deployment.Step step, UnaryOperator<ObjectId> naming) {
    List<Reference> uses = Reference.in(step.statement(), step.scope());
    return List.of(
        Tokens.essence(
            Tokens.outside(
                Tokens.of(step.statement().span()),
                uses.stream()
                    .map(Reference::span)
                    .filter(span -> span.source() == step.statement().span().source())
                    .toList())),
        uses.stream().map(Reference::target).map(naming).toList());
  }
}
