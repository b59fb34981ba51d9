/** The real runs of a design's tasks, from an account or from a file. */
@NullMarked
package dev.freshet.remote.history;

import org.jspecify.annotations.NullMarked;
