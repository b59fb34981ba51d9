/** Shows a verdict with its reasons and rows, alike for a run, a hunt and a rehearsal. */
@NullMarked
package dev.freshet.designer.verdict;

import org.jspecify.annotations.NullMarked;
