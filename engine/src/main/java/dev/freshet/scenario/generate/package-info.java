/** Works out a scenario that suits a design. */
@NullMarked
package dev.freshet.scenario.generate;

import org.jspecify.annotations.NullMarked;
