package dev.freshet.export;

import dev.freshet.design.Settings;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.export.output.Export;
import dev.freshet.export.rehearsal.Release;
import dev.freshet.export.rehearsal.ReleaseScript;
import java.util.List;

/** What there is to rehearse of a request. */
public final class Releases {
  private Releases() {}

  /** A script of the user's own, which the design's role runs. */
  public static Release ofScript(ExportRequest request, Source script) {
    Settings settings = request.design().settings();
    return new Release(
        request.live(),
        request.design(),
        List.of(ReleaseScript.written(script, settings)),
        settings.role(),
        request.allowLoss());
  }

  /** What the team's own tool would run to get from the live state of a project to this one. */
  public static Release ofProject(ExportRequest request) {
    return new ProjectRelease(request).release();
  }

  /** Throws an {@link InputException} unless the export is a script with something to run. */
  public static Release ofExport(ExportRequest request, ExportKind kind) {
    if (kind.form() != ExportKind.Form.SCRIPT) {
      throw new InputException(
          "Only SQL can be rehearsed. Rehearse sql or migration instead of " + kind.id() + ".");
    }
    Export export = kind.export(request);
    if (export.withheld()) {
      throw new InputException(
          "The migration needs a change that loses data, so it is written only with --allow-loss."
              + " Export it to see which.");
    }
    return ofExported(request, kind, export);
  }

  static Release ofExported(ExportRequest request, ExportKind kind, Export export) {
    return new Release(
        request.live(),
        request.design(),
        List.of(ReleaseScript.exported(new Source(kind.fileName(), export.text()))),
        Settings.DEFAULT_ROLE,
        request.allowLoss());
  }
}
