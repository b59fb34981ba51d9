package dev.freshet.cli.option;

import dev.freshet.cli.output.JunitReport;
import dev.freshet.design.text.AtomicFiles;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.ExportDestination;
import dev.freshet.export.output.Export;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that also writes a verdict for a CI server. */
public final class JunitOption {
  @Option(
      names = "--junit",
      paramLabel = "FILE",
      description = "Also write the verdict as JUnit XML, for a CI server.")
  private @Nullable Path file;

  /** Refuses, before any work is done, a file that the report must not replace. */
  public void check(Path workspace) {
    if (file != null) {
      new ExportDestination(workspace, file).check(Export.of("", List.of()));
    }
  }

  /** Refuses to replace a file that the command reads. */
  public void checkApartFrom(Path input) {
    try {
      if (file != null && Files.exists(file) && Files.isSameFile(file, input)) {
        throw new InputException("--junit would replace " + input + ". Name another file.");
      }
    } catch (IOException _) {
      // An input that cannot be found is reported by what reads it.
    }
  }

  public void write(Supplier<JunitReport> report) {
    writeXml(() -> report.get().xml());
  }

  public void writeAll(List<JunitReport> reports) {
    writeXml(() -> JunitReport.xmlOf(reports));
  }

  private void writeXml(Supplier<String> xml) {
    if (file != null) {
      AtomicFiles.write(file, xml.get().getBytes(StandardCharsets.UTF_8));
    }
  }
}
