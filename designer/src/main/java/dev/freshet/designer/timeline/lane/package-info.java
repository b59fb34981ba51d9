/** The rows of the timeline, and how each is drawn. */
@NullMarked
package dev.freshet.designer.timeline.lane;

import org.jspecify.annotations.NullMarked;
