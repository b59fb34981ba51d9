/** Ready-made trouble that one click adds to a scenario. */
@NullMarked
package dev.freshet.scenario.preset;

import org.jspecify.annotations.NullMarked;
