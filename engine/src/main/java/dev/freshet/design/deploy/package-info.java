/** Builds a design in a simulated account. */
@NullMarked
package dev.freshet.design.deploy;

import org.jspecify.annotations.NullMarked;
