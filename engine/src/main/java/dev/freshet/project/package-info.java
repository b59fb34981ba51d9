/** A team's own folder of scripts: which tool runs it, in what order, and with what values. */
@NullMarked
package dev.freshet.project;

import org.jspecify.annotations.NullMarked;
