/** Parquet, through parquet-java. Nothing else uses that library, so it loads only when needed. */
@NullMarked
package dev.freshet.datafile.parquet;

import org.jspecify.annotations.NullMarked;
