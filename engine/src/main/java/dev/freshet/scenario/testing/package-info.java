/** Tests for one task, and running them together with the scenarios. */
@NullMarked
package dev.freshet.scenario.testing;

import org.jspecify.annotations.NullMarked;
