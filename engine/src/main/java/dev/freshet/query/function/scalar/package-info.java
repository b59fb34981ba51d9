/** The functions of numbers, dates, conditions and conversions. */
@NullMarked
package dev.freshet.query.function.scalar;

import org.jspecify.annotations.NullMarked;
