package dev.freshet.designer.importing;

import dev.freshet.designer.widget.Background;
import dev.freshet.diagnostic.InputException;
import dev.freshet.importing.Imported;
import dev.freshet.importing.Importer;
import dev.freshet.importing.script.OriginalScripts;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.remote.connection.Connector;
import dev.freshet.remote.state.AccountScripts;
import dev.freshet.sql.token.Identifiers;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The scripts that are about to be imported, and a preview of the result. */
final class ImportDraft {
  /** How far the reading has got. */
  sealed interface State {}

  record Empty() implements State {}

  record Reading() implements State {}

  record Refused(String reason) implements State {}

  record Ready(OriginalScripts originals, Imported preview) implements State {}

  private final Background background;
  private final ObjectProperty<State> state = new SimpleObjectProperty<>(new Empty());
  private Background.@Nullable Job job;

  ImportDraft(Background background) {
    this.background = background;
  }

  ObservableValue<State> state() {
    return state;
  }

  /** Reads the files and then the pasted SQL. Nothing is written yet. */
  void read(List<Path> paths, String pasted) {
    if (job != null) {
      job.cancel();
    }
    if (paths.isEmpty() && pasted.isBlank()) {
      state.set(new Empty());
      return;
    }
    state.set(new Reading());
    job =
        background.run(
            "Reading scripts", () -> preview(() -> scriptsOf(paths, pasted)), state::set);
  }

  /** Connects, and reads the schemas, whose names commas keep apart. */
  void readAccount(Connector connector, String connection, String schemas) {
    Optional.ofNullable(job).ifPresent(Background.Job::cancel);
    state.set(new Reading());
    job =
        background.run(
            "Reading the account",
            () ->
                preview(() -> {
                  try (AccountSession account = connector.open(connection)) {
                    return AccountScripts.read(
                        account, List.of(schemas.strip().split("\\s*,\\s*", -1)));
                  }
                }),
            state::set);
  }

  private static OriginalScripts scriptsOf(List<Path> paths, String pasted) {
    OriginalScripts originals =
        paths.isEmpty() ? OriginalScripts.NONE : OriginalScripts.read(paths);
    return pasted.isBlank() ? originals : originals.withPasted(pasted);
  }

  private static State preview(Supplier<OriginalScripts> reading) {
    try {
      OriginalScripts originals = reading.get();
      return new Ready(originals, Importer.asWorkspace("preview", originals));
    } catch (InputException e) {
      return new Refused(String.valueOf(e.getMessage()));
    }
  }

  /** The query that gets the DDL of a database, or with a dot of a schema, out of an account. */
  static String ddlQuery(String typed) {
    String name = typed.isBlank() ? "MY_DATABASE.MY_SCHEMA" : typed.strip();
    boolean ofSchema = name.replaceAll("\"[^\"]*\"", "").contains(".");
    return "SELECT GET_DDL('%s', %s, TRUE);"
        .formatted(ofSchema ? "SCHEMA" : "DATABASE", Identifiers.literal(name));
  }
}
