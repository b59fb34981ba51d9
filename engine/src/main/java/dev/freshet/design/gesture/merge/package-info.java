/** Writes the MERGE that applies a stream to a table. */
@NullMarked
package dev.freshet.design.gesture.merge;

import org.jspecify.annotations.NullMarked;
