package dev.freshet.query.run;

import dev.freshet.catalog.ObjectId;
import java.util.function.BooleanSupplier;

/**
 * A file that COPY has written to a stage.
 *
 * @param key what the file is known by, so that a later one with the same key takes its place
 * @param exists whether a file is still at its path
 */
public record UnloadedFile(ObjectId stage, String key, Result rows, BooleanSupplier exists) {}
