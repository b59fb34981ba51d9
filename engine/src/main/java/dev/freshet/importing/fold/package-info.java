/** Applies the statements of scripts in order, to leave one definition of each object. */
@NullMarked
package dev.freshet.importing.fold;

import org.jspecify.annotations.NullMarked;
