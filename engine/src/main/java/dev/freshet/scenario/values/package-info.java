/** Makes up values that a pipeline can use: ones that parse, fit, pass its filters and join. */
@NullMarked
package dev.freshet.scenario.values;

import org.jspecify.annotations.NullMarked;
