/** Finds, orders and reads a team's scripts. */
@NullMarked
package dev.freshet.importing.script;

import org.jspecify.annotations.NullMarked;
