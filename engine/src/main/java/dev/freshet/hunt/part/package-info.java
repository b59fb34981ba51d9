/** The part of a design that a fault can reach, which is all that a trial replays. */
@NullMarked
package dev.freshet.hunt.part;

import org.jspecify.annotations.NullMarked;
