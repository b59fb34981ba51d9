/** The functions of arrays, objects, JSON and XML. */
@NullMarked
package dev.freshet.query.function.variant;

import org.jspecify.annotations.NullMarked;
