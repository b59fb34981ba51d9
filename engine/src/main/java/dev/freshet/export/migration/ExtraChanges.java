package dev.freshet.export.migration;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import dev.freshet.design.Reference;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.ScriptWriter;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Migrates the statements that define no object: grants, tags and the like. */
final class ExtraChanges {
  private final Set<List<Object>> old;
  private final List<Deployment.Step> gone;
  private final Set<ObjectId> touched;
  private final LossReport losses;

  /** {@code touched} are the objects that some statement creates, changes or drops. */
  ExtraChanges(DesignDifference difference, LossReport losses, Set<ObjectId> touched) {
    this.touched = touched;
    this.losses = losses;
    old = extras(difference.before()).map(ExtraChanges::essence).collect(toSet());
    Set<List<Object>> kept = extras(difference.after()).map(ExtraChanges::essence).collect(toSet());
    gone = extras(difference.before()).filter(step -> !kept.contains(essence(step))).toList();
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
            .anyMatch(touched::contains);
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
    return List.of(
        Tokens.essence(step.statement().span()),
        Reference.in(step.statement(), step.scope()).stream().map(Reference::target).toList());
  }
}
