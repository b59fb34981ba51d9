/** The run on show, the time in view and the playhead. */
@NullMarked
package dev.freshet.designer.timeline.model;

import org.jspecify.annotations.NullMarked;
