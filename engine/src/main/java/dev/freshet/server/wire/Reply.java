package dev.freshet.server.wire;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a request to run SQL comes to. */
public sealed interface Reply {
  /** The query id. */
  String id();

  /** This, and the replies to its statements if it had several. */
  default List<Reply> withParts() {
    return List.of(this);
  }

  /** How many values it holds. */
  default long cells() {
    return 0;
  }

  /** A statement's result, and its session as it then was. */
  record Rows(String id, StatementType type, Result result, int binds, SessionStatus session)
      implements Reply {
    @Override
    public long cells() {
      return (long) result.rows().size() * result.columns().size();
    }
  }

  /** The results of several statements, which the client then fetches one by one. */
  record Several(Rows summary, List<Rows> parts) implements Reply {
    @Override
    public String id() {
      return summary.id();
    }

    @Override
    public List<Reply> withParts() {
      return Stream.<Reply>concat(Stream.of(this), parts.stream()).toList();
    }

    @Override
    public long cells() {
      return parts.stream().mapToLong(Rows::cells).sum();
    }
  }

  /** Tells the client to copy its files into a folder. */
  record Upload(
      String id,
      Path folder,
      String source,
      boolean compress,
      String sourceCompression,
      boolean overwrite)
      implements Reply {}

  /** Tells the client to copy some files out of a folder. */
  record Download(String id, Path folder, List<String> names, String destination)
      implements Reply {}

  /** There is no result yet, so the client must ask again. */
  record Running(String id, boolean async) implements Reply {}

  /** An error. Its id is empty if no statement began. */
  record Failure(String id, SqlException error) implements Reply {
    public static SqlException ofBug(Throwable bug) {
      return new SqlException("000603", "XX000", "This is a bug in Freshet: " + bug);
    }
  }
}
