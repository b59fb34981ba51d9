package dev.freshet.query.stage;

import dev.freshet.datafile.FileColumn;
import dev.freshet.datafile.FileRecord;
import java.util.List;

/**
 * What a file holds.
 *
 * @param header the names of a CSV file's columns, under PARSE_HEADER
 * @param declared the columns of a file that declares them, as Parquet does
 * @param bytes its size once unpacked
 */
public record FileData(
    List<String> header, List<FileColumn> declared, List<FileRecord> records, long bytes) {}
