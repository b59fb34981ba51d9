package dev.freshet.query.analysis;

import org.jspecify.annotations.Nullable;

/** The kinds of row that a stream returns. */
public enum StreamRow {
  INSERTED("INSERT", false),
  DELETED("DELETE", false),
  NEW_HALF("INSERT", true),
  OLD_HALF("DELETE", true);

  public static final String ACTION = "METADATA$ACTION";
  public static final String IS_UPDATE = "METADATA$ISUPDATE";

  private final String action;
  private final boolean isUpdate;

  StreamRow(String action, boolean isUpdate) {
    this.action = action;
    this.isUpdate = isUpdate;
  }

  /** What every such row has in a column of its stream, or null if that depends on its data. */
  public @Nullable Object valueIn(String column) {
    return switch (column) {
      case ACTION -> action;
      case IS_UPDATE -> isUpdate;
      default -> null;
    };
  }

  /** Works out terms for such a row, in a statement that reads only one stream. */
  public PartialEvaluator evaluator() {
    return new PartialEvaluator(
        term -> term instanceof Term.Column column ? valueIn(column.id().name()) : null);
  }
}
