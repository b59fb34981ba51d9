/** What the parts of one running scenario share. */
@NullMarked
package dev.freshet.scenario.context;

import org.jspecify.annotations.NullMarked;
