package dev.freshet.sql.tree;

import dev.freshet.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that an ALTER does. */
public sealed interface Alteration {
  /** SET. */
  record SetProperties(List<Property> properties) implements Alteration {}

  /** UNSET. */
  record UnsetProperties(List<Identifier> names) implements Alteration {}

  /** RENAME TO. */
  record Rename(Name to) implements Alteration {}

  /** SWAP WITH. */
  record Swap(Name with) implements Alteration {}

  /** RESUME, with or without IF SUSPENDED. */
  record Resume(boolean ifSuspended) implements Alteration {}

  /** SUSPEND. */
  record Suspend() implements Alteration {}

  /** REFRESH. The path is the string that may follow it, or else empty. */
  record Refresh(String path, List<Property> options) implements Alteration {}

  /** SET FROZEN WHERE, or with no condition UNSET FROZEN WHERE. */
  record Frozen(@Nullable Expr condition) implements Alteration {}

  /** SET EXECUTE AS USER, or with no user UNSET EXECUTE AS USER. */
  record ExecuteAs(@Nullable Name user) implements Alteration {}

  /** COMMIT of a task graph. */
  record CommitGraph() implements Alteration {}

  /** REVERT of a task graph. */
  record RevertGraph() implements Alteration {}

  /** A SET or an UNSET of a task graph's TASK_DEFAULTS. */
  record Defaults(Alteration change) implements Alteration {}

  /** ADD AFTER. */
  record AddAfter(List<Name> tasks) implements Alteration {}

  /** REMOVE AFTER. */
  record RemoveAfter(List<Name> tasks) implements Alteration {}

  /** MODIFY AS of a task, or MODIFY ACTION of an alert. */
  record ModifyBody(Statement body) implements Alteration {}

  /** MODIFY WHEN, or with no condition REMOVE WHEN. */
  record ModifyWhen(@Nullable Expr condition) implements Alteration {}

  /** MODIFY CONDITION of an alert. */
  record ModifyCondition(Statement condition) implements Alteration {}

  /** ADD COLUMN. */
  record AddColumn(ColumnDefinition column, boolean ifNotExists) implements Alteration {}

  /** DROP COLUMN. */
  record DropColumn(Identifier column, boolean ifExists) implements Alteration {}

  /** RENAME COLUMN. */
  record RenameColumn(Identifier from, Identifier to) implements Alteration {}

  /** SET NOT NULL or DROP NOT NULL. */
  record ColumnNullability(Identifier column, boolean notNull) implements Alteration {}

  /** SET DATA TYPE. */
  record ColumnType(Identifier column, TypeName type) implements Alteration {}

  /** SET DEFAULT, or with no value DROP DEFAULT. */
  record ColumnDefault(Identifier column, @Nullable Expr value) implements Alteration {}

  /** COMMENT of a column, or with no text UNSET COMMENT. */
  record ColumnComment(Identifier column, @Nullable String text) implements Alteration {}

  /** DROP PRIMARY KEY, UNIQUE or FOREIGN KEY. */
  record DropKey(Constraint.Kind kind, List<Identifier> columns) implements Alteration {}

  /** ADD CONSTRAINT. */
  record AddConstraint(Constraint constraint) implements Alteration {}

  /** DROP CONSTRAINT. */
  record DropConstraint(Identifier name) implements Alteration {}

  /** SET TAG or UNSET TAG. */
  record Tags() implements Alteration {}

  /** CLUSTER BY with its brackets, or without them DROP CLUSTERING KEY. */
  record Clustering(@Nullable Span key) implements Alteration {}

  /** Anything else. It is {@code harmless} if it cannot change a result, as RECLUSTER cannot. */
  record Other(String feature, boolean harmless) implements Alteration {}
}
