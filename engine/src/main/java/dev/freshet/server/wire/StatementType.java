package dev.freshet.server.wire;

import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Statement;

/** The kinds of statement by which a driver decides whether a result is rows or a count. */
public enum StatementType {
  SELECT(0x1000),
  INSERT(0x3100),
  UPDATE(0x3200),
  DELETE(0x3300),
  MERGE(0x3400),
  MULTI_INSERT(0x3500),
  COPY(0x3600),
  UNLOAD(0x3700),
  ALTER_SESSION(0x4100),
  USE(0x4300),
  SHOW(0x4400),
  DESCRIBE(0x4500),
  LIST(0x4701),
  TRANSACTION(0x5000),
  DDL(0x6000),
  GET(0x7101),
  PUT(0x7102),
  REMOVE(0x7103),
  MULTI(0xA000);

  private final int id;

  StatementType(int id) {
    this.id = id;
  }

  int id() {
    return id;
  }

  /** Whether its result is one row of counts. */
  public boolean countsRows() {
    return id >= INSERT.id && id <= MULTI_INSERT.id;
  }

  public static StatementType of(Statement statement) {
    return switch (statement) {
      case Dml.Insert _ -> INSERT;
      case Dml.Update _ -> UPDATE;
      case Dml.Delete _ -> DELETE;
      case Dml.Merge _ -> MERGE;
      case Dml.MultiInsert _ -> MULTI_INSERT;
      case Dml.Load _ -> COPY;
      case Dml.Unload _ -> UNLOAD;
      case Command.AlterSession _, Command.SetVariables _, Command.UnsetVariables _ ->
          ALTER_SESSION;
      case Command.Use _ -> USE;
      case Command.Show _ -> SHOW;
      case Command.Describe _, Command.DescribeResult _ -> DESCRIBE;
      case Command.Begin _, Command.Commit _, Command.Rollback _ -> TRANSACTION;
      case Command.OnFiles files -> valueOf(files.verb().name());
      case Command.Pipe pipe -> of(pipe.statements().getLast());
      case Dml.Truncate _,
          Create _,
          Ddl _,
          Command.ExecuteTask _,
          Command.RetryTask _,
          Command.ExecuteAlert _,
          Statement.Unsupported _ ->
          DDL;
      default -> SELECT;
    };
  }
}
