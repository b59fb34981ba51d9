/** How a built-in function is declared, and the operators. */
@NullMarked
package dev.freshet.query.function.declare;

import org.jspecify.annotations.NullMarked;
