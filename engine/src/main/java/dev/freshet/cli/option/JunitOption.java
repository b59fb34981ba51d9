package dev.freshet.cli.option;

import dev.freshet.cli.output.JunitReport;
import dev.freshet.design.text.AtomicFiles;
import dev.freshet.export.Destination;
import dev.freshet.export.output.Export;
import java.nio.charset.StandardCharsets;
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
      new Destination(workspace, file).check(Export.of("", List.of()));
    }
  }

  public void write(Supplier<JunitReport> report) {
    if (file != null) {
      AtomicFiles.write(file, report.get().xml().getBytes(StandardCharsets.UTF_8));
    }
  }
}
