/** The aggregate and window functions. */
@NullMarked
package dev.freshet.query.function.aggregate;

import org.jspecify.annotations.NullMarked;
