package dev.freshet.scenario.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.account.history.Journal;
import dev.freshet.design.Design;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.store.CheckResult;
import dev.freshet.store.RunEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class SampleWorkspacesTest {
  @TestFactory
  List<DynamicTest> everyScenarioOfEverySampleHolds() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> folders = Files.list(Path.of("../sample-workspaces"))) {
      for (Path folder : folders.filter(Files::isDirectory).sorted().toList()) {
        Design design = Workspace.open(folder).design();
        design
            .snapshot()
            .scenarioNames()
            .forEach(name ->
                tests.add(
                    DynamicTest.dynamicTest(
                        folder.getFileName() + " " + name, () -> assertHolds(design, name))));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  @Test
  void theFleetOutgrowsItsWarehouseWhenItComesBackOnline() {
    Design design = Workspace.open(Path.of("../sample-workspaces/fleet-telemetry")).design();
    var simulation = new Simulation(design, ScenarioFile.of(design, "back-online"));

    assertThat(simulation.appraise(Journal.NONE).appraisal().backlogs())
        .singleElement()
        .satisfies(backlog ->
            assertThat(backlog.message())
                .contains("outgrew FLEET_WH")
                .endsWith("It caught up later."));
  }

  @Test
  void twoRunsOfJavaScriptThatLoadsParquetHaveOneDigest() {
    Design design = Workspace.open(Path.of("../sample-workspaces/meter-readings")).design();
    ScenarioFile scenario = ScenarioFile.of(design, "bad-night");

    RunReport first = new Simulation(design, scenario).run();
    RunReport second = new Simulation(design, scenario).run();

    assertThat(first.loads()).singleElement().matches(load -> load.rows() == 300);
    assertThat(second.result().digest()).isEqualTo(first.result().digest());
  }

  private static void assertHolds(Design design, String scenario) {
    RunReport report = new Simulation(design, ScenarioFile.of(design, scenario)).run();

    assertThat(report.checks()).allMatch(CheckResult::ok);
    assertThat(report.events())
        .allMatch(
            event -> event.kind() == RunEvent.Kind.FAULT || event.kind() == RunEvent.Kind.STEP);
    assertThat(report.checks()).isNotEmpty();
    assertThat(report.result().credits()).isPositive();
  }
}
