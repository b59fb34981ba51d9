package dev.freshet.catalog;

import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.value.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param defaultValue what a row holds if it is given no value, which a virtual column never is
 * @param slot its place in a stored row; slots are never reused, so old versions stay readable
 * @param backfill what it holds in rows that were stored before it was added
 * @param unsupported a feature of the column that Freshet cannot simulate
 */
public record Column(
    String name,
    SqlType type,
    boolean notNull,
    @Nullable Code defaultValue,
    ColumnDefinition.@Nullable Identity identity,
    @Nullable String comment,
    int slot,
    @Nullable Code backfill,
    @Nullable String unsupported,
    boolean virtual) {

  public static Column plain(String name, SqlType type, int slot) {
    return new Column(name, type, false, null, null, null, slot, null, null, false);
  }

  public Column withName(String newName) {
    return new Column(
        newName,
        type,
        notNull,
        defaultValue,
        identity,
        comment,
        slot,
        backfill,
        unsupported,
        virtual);
  }

  public Column withType(SqlType newType) {
    return new Column(
        name,
        newType,
        notNull,
        defaultValue,
        identity,
        comment,
        slot,
        backfill,
        unsupported,
        virtual);
  }

  public Column withNotNull(boolean required) {
    return new Column(
        name,
        type,
        required,
        defaultValue,
        identity,
        comment,
        slot,
        backfill,
        unsupported,
        virtual);
  }

  public Column withDefault(@Nullable Code value) {
    return new Column(
        name, type, notNull, value, identity, comment, slot, backfill, unsupported, virtual);
  }

  public Column withComment(@Nullable String text) {
    return new Column(
        name, type, notNull, defaultValue, identity, text, slot, backfill, unsupported, virtual);
  }

  public Column computedAs(Code expression) {
    return new Column(
        name, type, notNull, expression, identity, comment, slot, backfill, unsupported, true);
  }

  public Column needing(String feature) {
    return new Column(
        name, type, notNull, defaultValue, identity, comment, slot, backfill, feature, virtual);
  }

  public Column inSlot(int newSlot, @Nullable Code olderRowsHold) {
    return new Column(
        name,
        type,
        notNull,
        defaultValue,
        identity,
        comment,
        newSlot,
        olderRowsHold,
        unsupported,
        virtual);
  }
}
