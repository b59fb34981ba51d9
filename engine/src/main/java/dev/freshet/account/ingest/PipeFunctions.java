package dev.freshet.account.ingest;

import static dev.freshet.account.session.SystemFunction.function;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.session.Session;
import dev.freshet.account.session.SystemCall;
import dev.freshet.account.session.SystemFunction;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.Locale;

/** The system functions that ask about a pipe, or act on one. */
public final class PipeFunctions {
  private final Ingestion ingestion;

  public PipeFunctions(Ingestion ingestion) {
    this.ingestion = ingestion;
  }

  public List<SystemFunction> all() {
    return List.of(
        function(
            "SYSTEM$PIPE_STATUS(pipe)",
            SqlType.TEXT,
            "A pipe's state, and the length and age of its queue, as JSON.",
            call -> pipe(call, "MONITOR").status()),
        function(
            "SYSTEM$PIPE_FORCE_RESUME(pipe, [overrides])",
            SqlType.TEXT,
            "Resumes a paused pipe, even a stale one.",
            this::forceResume));
  }

  private Object forceResume(SystemCall call) {
    String overrides = requireNonNullElse(call.optionalText(1), "").toUpperCase(Locale.ROOT);
    pipe(call, "OPERATE").setPaused(false, true, overrides.contains("STALENESS_CHECK_OVERRIDE"));
    return "Pipe resumed.";
  }

  private Pipe pipe(SystemCall call, String privilege) {
    Session session = call.session();
    CatalogObject pipe = session.names().get(ObjectKind.PIPE, Parser.name(call.text(0)).texts());
    if (!session.account().access().has(session.context().role(), "OPERATE", pipe)) {
      session.names().require(privilege, pipe);
    }
    return ingestion.pipe(pipe);
  }
}
