/** The list of built-in functions. */
@NullMarked
package dev.freshet.query.function;

import org.jspecify.annotations.NullMarked;
