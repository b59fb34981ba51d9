package dev.freshet.importing.fold;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.project.OriginalScript;
import dev.freshet.project.ScriptOrder;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Tells a script's closing teardown from drops that are part of the pipeline's history. */
final class ClosingTeardown {
  private static final List<Set<ObjectKind>> WHAT_MAKES_A_PIPELINE =
      List.of(
          EnumSet.of(ObjectKind.TASK, ObjectKind.DYNAMIC_TABLE, ObjectKind.PIPE, ObjectKind.ALERT),
          EnumSet.of(ObjectKind.STREAM),
          EnumSet.allOf(ObjectKind.class));

  private ClosingTeardown() {}

  /** Where the statements begin after which a script drops things and defines nothing more. */
  static int start(List<ScriptStatement> script) {
    return IntStream.range(closing(script), script.size())
        .filter(i -> script.get(i).statement() instanceof Ddl.Drop)
        .findFirst()
        .orElse(script.size());
  }

  /** Where the statements begin after which a script defines and resumes nothing more. */
  static int closing(List<ScriptStatement> script) {
    int start = script.size();
    while (start > 0 && !changesDefinition(script.get(start - 1).statement())) {
      start--;
    }
    return start;
  }

  private static boolean changesDefinition(Statement statement) {
    return statement instanceof Create
        || (statement instanceof Ddl.Alter alter
            && alter.target().kind().livesInSchema()
            && Activations.resumes(alter).orElse(true))
        || !Activations.enabledRoots(statement).isEmpty();
  }

  /**
   * Whether a script's closing drops are a teardown, in which case their objects are marked.
   *
   * @param last whether no script follows
   */
  static boolean spares(
      List<ScriptStatement> closing, Scope start, FoldedObjects state, boolean last) {
    OriginalScript script = closing.getFirst().script();
    if (ScriptOrder.isMigration(script.home()) && !last) {
      return false;
    }
    Collection<FoldedDefinition> objects = state.objects.values();
    Set<FoldedDefinition> doomed = new HashSet<>();
    Scope scope = start;
    for (ScriptStatement passage : closing) {
      if (passage.statement() instanceof Command.Use use) {
        scope = scope.after(use);
      } else if (passage.statement() instanceof Ddl.Drop drop && drop.target().name() != null) {
        ObjectId target = scope.resolve(drop.target().kind(), drop.target().name());
        doomed.addAll(state.within(target));
      }
    }
    List<FoldedDefinition> own = state.definedBy(script);
    boolean teardown;
    if (ScriptOrder.isMigration(script.home())) {
      teardown = endsPipeline(objects, doomed, false);
    } else if (own.isEmpty()) {
      teardown = !script.ordered() || endsPipeline(objects, doomed, true);
    } else {
      teardown = endsPipeline(own, doomed, true);
    }
    doomed.forEach(each -> each.tornDown |= teardown);
    return teardown && !doomed.isEmpty();
  }

  /** Whether dropping some objects leaves no pipeline, as opposed to retiring a part of it. */
  private static boolean endsPipeline(
      Collection<FoldedDefinition> objects, Set<FoldedDefinition> dropped, boolean worksheet) {
    List<FoldedDefinition> pipeline =
        WHAT_MAKES_A_PIPELINE.stream()
            .map(kinds ->
                objects.stream().filter(kept -> kinds.stream().anyMatch(kept::is)).toList())
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElse(List.of());
    long gone = objects.stream().filter(dropped::contains).count();
    return dropped.containsAll(pipeline) || (worksheet && 2 * gone > objects.size());
  }
}
