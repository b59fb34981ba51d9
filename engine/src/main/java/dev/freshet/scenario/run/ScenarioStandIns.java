package dev.freshet.scenario.run;

import dev.freshet.account.Account;
import dev.freshet.account.standin.StandIn;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Snapshot;
import dev.freshet.query.function.Functions;
import dev.freshet.query.run.FunctionStandIn;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.generate.StandInProposals;
import dev.freshet.scenario.model.EmbeddedSql;
import dev.freshet.scenario.model.StandInSetting;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.store.RunStore;
import dev.freshet.store.StoredRun;
import java.util.List;
import java.util.function.Consumer;

/** Gives an account the stand-ins of a design and a scenario. */
public final class ScenarioStandIns {
  private ScenarioStandIns() {}

  /**
   * Returns an action that installs a stored run's stand-ins in a copy of its account, which does
   * not have them.
   */
  public static Consumer<Account> of(RunStore store, StoredRun run) {
    Snapshot files = Snapshot.of(store.files(run));
    String name = run.setup().scenario();
    List<StandInSetting> standIns =
        files.scenarioNames().contains(name)
            ? ScenarioFile.read(files.source(files.scenarioFile(name))).scenario().standIns()
            : List.of();
    if (standIns.isEmpty()) {
      return _ -> {};
    }
    Design design = Design.of(files, run.setup().environment());
    return account -> standIns.forEach(standIn -> give(account, design, standIn));
  }

  /**
   * Installs the stand-ins for functions. They must come first, because a dynamic table is bound
   * when it is created.
   */
  static void beforeDeployment(RunContext runContext) {
    for (DesignObject object : runContext.design().objects()) {
      if (object.standIn()
          && object.definition() instanceof Create.Routine routine
          && routine.body() != null) {
        boolean doesNothing =
            object.kind() == ObjectKind.FUNCTION
                ? FunctionStandIn.isNull(routine.body())
                : StandIn.runsNoSql(routine.statements());
        runContext
            .account()
            .standIns()
            .setEmpty(object.kind(), RunContext.sql(object.id().parts()), doesNothing);
      }
    }
    runContext.scenario().standIns().stream()
        .filter(standIn -> standIn.kind() == ObjectKind.FUNCTION)
        .forEach(standIn -> give(runContext.account(), runContext.design(), standIn));
  }

  /** Installs the other stand-ins, and checks that each matches an object. */
  static void afterDeployment(RunContext runContext) {
    for (StandInSetting standIn : runContext.scenario().standIns()) {
      if (!isForBuiltIn(standIn)) {
        runContext.fullName(standIn.kind(), standIn, standIn.key(), standIn.name());
        if (!standIn.arguments().isEmpty()) {
          throw runContext.mistake(
              standIn,
              "arguments",
              "This function's definition names its arguments.",
              "Remove this key, and use those names.");
        }
      } else if (!StandInProposals.isRefused(Parser.name(standIn.name()).texts())) {
        throw runContext.mistake(
            standIn,
            standIn.key(),
            "Freshet simulates " + standIn.name() + ", so it takes no stand-in.",
            null);
      }
      give(runContext.account(), runContext.design(), standIn);
    }
  }

  private static boolean isForBuiltIn(StandInSetting standIn) {
    List<String> name = Parser.name(standIn.name()).texts();
    return standIn.kind() == ObjectKind.FUNCTION && Functions.isSnowflakes(name);
  }

  private static void give(Account account, Design design, StandInSetting standIn) {
    String name =
        isForBuiltIn(standIn)
            ? String.join(".", Parser.name(standIn.name()).texts())
            : RunContext.sql(RunContext.resolve(design, standIn.kind(), standIn.name()));
    if (standIn.kind() == ObjectKind.FUNCTION) {
      account
          .standIns()
          .give(
              name,
              new FunctionStandIn(
                  standIn.arguments().stream()
                      .map(argument -> Parser.name(argument).last())
                      .toList(),
                  standIn.sql().isEmpty() ? null : EmbeddedSql.functionBody(standIn.sql())));
    } else {
      account
          .standIns()
          .give(
              standIn.kind(),
              name,
              new StandIn(EmbeddedSql.body(standIn.sql()), standIn.takes().toMillis()));
    }
  }
}
