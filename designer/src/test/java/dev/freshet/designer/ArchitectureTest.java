package dev.freshet.designer;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses DESIGNER =
      new ClassFileImporter()
          .importUrl(Designer.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void packagesFormNoCircleAtAnyDepth() {
    slices().matching("dev.freshet.(**)").should().beFreeOfCycles().check(DESIGNER);
  }

  @Test
  void theWindowUsesNothingOfTheCommandLine() {
    noClasses()
        .that()
        .resideInAPackage("dev.freshet.designer..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.freshet.cli..")
        .check(DESIGNER);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            DESIGNER.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }
}
