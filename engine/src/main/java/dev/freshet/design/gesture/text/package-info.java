/** What every gesture works with: a draft of the files, the SQL that it writes, and its result. */
@NullMarked
package dev.freshet.design.gesture.text;

import org.jspecify.annotations.NullMarked;
