package dev.freshet.datafile.parquet;

/**
 * The options of a file format that change what is read from Parquet.
 *
 * @param vectorized USE_VECTORIZED_SCANNER, which also keeps nulls and gives maps as objects
 */
public record ParquetOptions(
    boolean logicalTypes, boolean binaryAsText, boolean vectorized, boolean replacesInvalidText) {
  /** Every value as its writer meant it. */
  public static final ParquetOptions AS_WRITTEN = new ParquetOptions(true, false, true, false);

  public ParquetOptions {
    logicalTypes |= vectorized;
    binaryAsText &= !vectorized;
  }
}
