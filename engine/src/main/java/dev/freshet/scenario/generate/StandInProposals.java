package dev.freshet.scenario.generate;

import static java.util.stream.Collectors.joining;

import dev.freshet.account.Account;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.query.function.Functions;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.StandInSetting;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Relation;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.stream.Stream;

/** Says which stand-ins would let an object run that Freshet cannot simulate. */
public final class StandInProposals {
  private StandInProposals() {}

  /**
   * Proposes a stand-in for each procedure and function that the object needs, that cannot run and
   * that has none yet. If there are none, a task gets one for its whole body. The proposed
   * stand-ins have no SQL.
   */
  public static List<StandInSetting> of(Design design, Scenario scenario, DesignObject object) {
    SequencedSet<StandInSetting> needed = new LinkedHashSet<>();
    for (DesignObject reached : reachedFrom(design, object)) {
      if (reached.definition() instanceof Create.Routine routine
          && routine.body() == null
          && routine.javaScript() == null) {
        needed.add(forObject(design, reached));
      }
      Trees.walk(reached.definition()).stream()
          .flatMap(statement -> Trees.expressions(statement).stream())
          .flatMap(expr ->
              expr instanceof Expr.Call call ? Stream.of(call.function().texts()) : Stream.empty())
          .filter(name -> !name.isEmpty() && isRefused(name) && !isCalledInFrom(reached, name))
          .map(name -> name.stream().map(Scope::spell).collect(joining(".")))
          .forEach(name -> needed.add(StandInSetting.empty(ObjectKind.FUNCTION, name)));
    }
    needed.removeIf(proposal -> isGiven(design, scenario, proposal));
    if (needed.isEmpty()
        && object.kind() == ObjectKind.TASK
        && !isGiven(design, scenario, forObject(design, object))) {
      needed.add(forObject(design, object));
    }
    return List.copyOf(needed);
  }

  /** One that does nothing, for a procedure, a function or a task. */
  public static StandInSetting forObject(Design design, DesignObject object) {
    return StandInSetting.empty(
        object.kind(),
        design.settings().scope().nameOf(ObjectId.of(object.kind(), object.id().parts())));
  }

  /** Whether a scenario has a stand-in for the same thing. */
  public static boolean isGiven(Design design, Scenario scenario, StandInSetting proposal) {
    return scenario.standIns().stream()
        .anyMatch(given ->
            given.kind() == proposal.kind()
                && target(design, given).equals(target(design, proposal)));
  }

  /** Whether a name means a function of Snowflake's that is not simulated. */
  public static boolean isRefused(List<String> name) {
    String joined = String.join(".", name);
    return Functions.isSnowflakes(name)
        && Functions.all().stream().noneMatch(function -> function.name().equals(joined))
        && Account.systemFunctions().stream().noneMatch(function -> function.name().equals(joined));
  }

  /** A table function's stand-in needs a query, which cannot be made up. */
  private static boolean isCalledInFrom(DesignObject owner, List<String> name) {
    return Trees.walk(owner.definition()).stream()
        .flatMap(statement -> Trees.relations(statement).stream())
        .anyMatch(relation ->
            relation instanceof Relation.TableFunction table
                && table.call().function().texts().equals(name));
  }

  private static List<String> target(Design design, StandInSetting standIn) {
    Name name = Parser.name(standIn.name());
    return design.find(standIn.kind(), name).map(found -> found.id().parts()).orElse(name.texts());
  }

  /** The object, and the procedures, functions and views that its SQL uses, directly or not. */
  private static List<DesignObject> reachedFrom(Design design, DesignObject start) {
    List<DesignObject> runnable =
        design.objects().stream()
            .filter(object ->
                object.definition() instanceof Create.Routine
                    || object.definition() instanceof Create.View)
            .toList();
    List<DesignObject> reached = new ArrayList<>(List.of(start));
    for (int i = 0; i < reached.size(); i++) {
      for (Reference reference : design.references(reached.get(i).id())) {
        runnable.stream()
            .filter(object ->
                object.id().family() == reference.target().family()
                    && object.id().parts().equals(reference.target().parts())
                    && reached.stream().noneMatch(known -> known == object))
            .forEach(reached::add);
      }
    }
    return reached;
  }
}
