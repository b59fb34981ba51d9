package dev.freshet.sql.tree;

/** The kinds of thing that DDL names. */
public enum ObjectKind {
  ACCOUNT,
  DATABASE,
  SCHEMA,
  WAREHOUSE,
  ROLE,
  USER,
  /** Any integration: notification, storage, API and so on. */
  INTEGRATION,
  RESOURCE_MONITOR,
  /** Also an Iceberg, hybrid or event table, which a modifier tells apart. */
  TABLE,
  VIEW,
  MATERIALIZED_VIEW,
  DYNAMIC_TABLE,
  EXTERNAL_TABLE,
  STREAM,
  TASK,
  TASK_GRAPH,
  ALERT,
  SEQUENCE,
  PROCEDURE,
  FUNCTION,
  STAGE,
  FILE_FORMAT,
  PIPE,
  TAG,
  MASKING_POLICY,
  ROW_ACCESS_POLICY;

  /** The kind as SQL spells it. */
  public String keyword() {
    return name().replace('_', ' ');
  }

  /** The privilege on its container that creating one takes. */
  public String privilegeToCreate() {
    return "CREATE " + (this == TASK_GRAPH ? TASK : this).keyword();
  }

  public boolean livesInSchema() {
    return compareTo(TABLE) >= 0;
  }
}
