package dev.freshet;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.freshet.diagnostic.Span;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** Each line may use only those below it. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of("cli"),
          List.of("server", "remote"),
          List.of("assist", "check", "hunt", "follow", "tuning", "importing", "export"),
          List.of("scenario"),
          List.of("design", "store"),
          List.of("project"),
          List.of("account"),
          List.of("query"),
          List.of("catalog"),
          List.of("storage"),
          List.of("clock"),
          List.of("sql", "datafile"),
          List.of("value", "verdict"),
          List.of("diagnostic"));

  private static final JavaClasses ENGINE =
      new ClassFileImporter()
          .importUrl(Span.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void packagesUseOnlyLowerLayers() {
    List<String> notBelow = new ArrayList<>();
    for (List<String> layer : LAYERS) {
      notBelow.addAll(layer);
      for (String name : layer) {
        String[] forbidden =
            notBelow.stream()
                .filter(other -> !other.equals(name))
                .map(ArchitectureTest::pattern)
                .toArray(String[]::new);
        noClasses()
            .that()
            .resideInAPackage(pattern(name))
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(forbidden)
            .allowEmptyShould(true)
            .check(ENGINE);
      }
    }
  }

  @Test
  void everyPackageBelongsToALayer() {
    String[] known =
        LAYERS.stream().flatMap(List::stream).map(ArchitectureTest::pattern).toArray(String[]::new);
    noClasses().should().resideOutsideOfPackages(known).check(ENGINE);
  }

  @Test
  void onlyOnePackageUsesTheParquetLibrary() {
    noClasses()
        .that()
        .resideOutsideOfPackage(pattern("datafile.parquet"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.parquet..")
        .because("a command that meets no Parquet must not pay for loading it")
        .check(ENGINE);
  }

  @Test
  void packagesFormNoCircleAtAnyDepth() {
    slices().matching("dev.freshet.(**)").should().beFreeOfCycles().check(ENGINE);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            ENGINE.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void theSimulationReadsNoWallClockAndNoUnseededRandomSource() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            pattern("cli"), pattern("store"), pattern("server"), pattern("remote"))
        .should()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(ZoneId.class, "systemDefault")
        .orShould()
        .callMethod(Math.class, "random")
        .orShould()
        .callMethod(UUID.class, "randomUUID")
        .orShould()
        .callConstructor(Random.class)
        .orShould()
        .callConstructor(SplittableRandom.class)
        .because("the same design, scenario and seed must give the same run")
        .check(ENGINE);
  }

  private static String pattern(String name) {
    return "dev.freshet." + name + "..";
  }
}
