/** The verdict on one run: what failed, what was not simulated, and how much was seen at work. */
@NullMarked
package dev.freshet.scenario.judge;

import org.jspecify.annotations.NullMarked;
