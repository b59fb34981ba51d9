/** A workspace on disk and in memory: opening, editing, undoing and saving it. */
@NullMarked
package dev.freshet.design.workspace;

import org.jspecify.annotations.NullMarked;
