package dev.freshet.cli;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.AccountSettings;
import dev.freshet.cli.option.EnvironmentOptions;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.option.ScenarioOptions;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.cli.output.Progress;
import dev.freshet.design.Design;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.run.Simulation;
import dev.freshet.server.Server;
import dev.freshet.server.ServerSettings;
import dev.freshet.store.RunEvent;
import dev.freshet.store.RunStore;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "serve",
    description = {
      "Serve a simulated account to Snowflake's drivers, on this machine only, until Ctrl+C.",
      "The password is FRESHET_PASSWORD, or else a random one that is printed."
    })
final class ServeCommand extends Subcommand {

  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "A workspace to deploy (default: an empty account).")
  private @Nullable Path folder;

  @Option(
      names = "--port",
      paramLabel = "N",
      description =
          "The port, or 0 for any that is free (default: " + ServerSettings.USUAL_PORT + ").")
  private int port = ServerSettings.USUAL_PORT;

  @Option(
      names = "--speed",
      paramLabel = "N",
      description =
          "Let N virtual seconds pass in each real one (default: time waits for SYSTEM$WAIT).")
  private double speed;

  @Mixin private ScenarioOptions scenario = new ScenarioOptions();
  @Mixin private EnvironmentOptions environment = new EnvironmentOptions();
  @Mixin private FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    Optional<String> chosen = ServerSettings.chosenPassword();
    var settings =
        new ServerSettings(port, chosen.orElseGet(ServerSettings::newSecret), speed, main()::log);
    Server server;
    try {
      server = start(settings);
    } catch (DeploymentException refusal) {
      return DeploymentErrorPrinter.report(refusal, console(), format.isJson());
    }
    return Progress.untilInterrupted(
        server::stop,
        () -> {
          announce(server, chosen.isPresent() ? null : settings.password());
          server.await().ifPresent(this::report);
          return ExitStatus.OK;
        });
  }

  private Server start(ServerSettings settings) {
    if (folder != null) {
      Design design = environment.designOf(Workspace.read(folder), folder);
      ScenarioFile file = ScenarioFile.of(design, scenario.name);
      return Server.of(
          settings,
          new Simulation(design, file, file.scenario().seed(), scenario.lenient),
          RunStore.in(folder));
    } else if (environment.isGiven() || !scenario.name.equals(Scenario.DEFAULT_NAME)) {
      throw new InputException(
          "--scenario, --env and --var choose from a workspace, so name its folder.");
    }
    AccountSettings usual = AccountSettings.DEFAULT;
    return Server.ofEmptyAccount(
        settings,
        new AccountSettings(
            usual.start(),
            usual.zone(),
            usual.seed(),
            scenario.lenient,
            warning -> console().say("warning: " + warning)));
  }

  /** A password that the user chose is not printed, since this may go to a log. */
  private void announce(Server server, @Nullable String password) {
    PrintWriter out = console().out();
    if (format.isJson()) {
      new JsonObject()
          .put("host", Server.HOST)
          .put("port", server.port())
          .put("password", password)
          .put("jdbc", server.jdbcUrl())
          .printLine(out);
    } else {
      out.println(
          "Serving "
              + (folder == null ? "an empty account" : folder)
              + " at http://"
              + Server.HOST
              + ":"
              + server.port()
              + ". Ctrl+C stops it.");
      out.println("User:     any");
      out.println("Password: " + requireNonNullElse(password, "the value of FRESHET_PASSWORD"));
      out.println("JDBC:     " + server.jdbcUrl());
      out.println(
          "Start clients with SNOWFLAKE_DISABLE_PLATFORM_DETECTION=true, or their drivers probe"
              + " cloud addresses.");
    }
    out.flush();
  }

  private void report(Simulation.Stored stored) {
    stored
        .report()
        .events(RunEvent.Kind.WARNING)
        .forEach(event -> console().say("warning: " + event.message()));
    stored.pruningNote().ifPresent(console()::say);
    console().say("What was served is stored as run " + stored.run().number() + ".");
  }
}
