package dev.freshet.account.history;

/**
 * SQL that a task built as it ran, in JavaScript or with EXECUTE IMMEDIATE.
 *
 * @param database the current one as it ran, and likewise the schema
 */
public record BuiltStatement(Runner task, String database, String schema, String sql) {}
