package dev.freshet.query.plan.scan;

import dev.freshet.query.plan.RowOperations;
import dev.freshet.query.run.Execution;
import dev.freshet.value.Values;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a stream's rows: the values, then METADATA$ACTION, METADATA$ISUPDATE and METADATA$ROW_ID.
 */
final class ChangeRows {
  /** The bits of an identity that lie below the mark of its UNION ALL branch. */
  static final int BELOW_BRANCH = 56;

  private static final int ROW_ID_LENGTH = 40;
  private static final int BRANCH_BYTES = 20;
  private static final VarHandle EIGHT_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;

  private final int width;
  private final boolean hasBranches;
  private final Execution execution;
  private final Consumer<@Nullable Object[]> sink;
  private final byte[] digits = new byte[ROW_ID_LENGTH];

  ChangeRows(
      int width, boolean hasBranches, Execution execution, Consumer<@Nullable Object[]> sink) {
    this.sink = sink;
    this.execution = execution;
    this.width = width;
    this.hasBranches = hasBranches;
  }

  /** Adds the net change of one row, from its values at the two ends. */
  void add(
      long identity, @Nullable Object @Nullable [] before, @Nullable Object @Nullable [] after) {
    if (before != null && after != null && Values.identicalRows(before, after, width)) {
      return;
    }
    String rowId = hasBranches ? rowId(identity) + ":" + branchOf(identity) : rowId(identity);
    if (before != null) {
      add(before, "DELETE", after != null, rowId);
    }
    if (after != null) {
      add(after, "INSERT", before != null, rowId);
    }
  }

  private void add(@Nullable Object[] values, String action, boolean isUpdate, String rowId) {
    @Nullable Object[] row = execution.carry(values, RowOperations.resized(values, width + 3));
    row[width] = action;
    row[width + 1] = isUpdate;
    row[width + 2] = rowId;
    sink.accept(row);
  }

  /** Every row of a stream gets one, so the hexadecimal digits are made eight at a time. */
  private String rowId(long identity) {
    long state = identity;
    for (int i = 0; i < ROW_ID_LENGTH; i += Long.BYTES) {
      boolean lowNibbles = i % (2 * Long.BYTES) == 0;
      state = lowNibbles ? scramble(state) : state;
      long nibbles = (lowNibbles ? state : state >>> 4) & (0xf * EACH_BYTE);
      long letters = ((nibbles + 6 * EACH_BYTE) >>> 4) & EACH_BYTE;
      EIGHT_BYTES.set(digits, i, nibbles + '0' * EACH_BYTE + ('a' - '0' - 10) * letters);
    }
    return new String(digits, StandardCharsets.ISO_8859_1);
  }

  private String branchOf(long identity) {
    return Base64.getEncoder()
        .encodeToString(
            rowId(identity >>> BELOW_BRANCH)
                .substring(0, BRANCH_BYTES)
                .getBytes(StandardCharsets.ISO_8859_1));
  }

  /** Each step can be undone, so different identities never give the same id. */
  static long scramble(long value) {
    long mixed = (value + 1) * 0x9e3779b97f4a7c15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xd6e8feb86659fd93L;
    return mixed ^ (mixed >>> 29);
  }
}
