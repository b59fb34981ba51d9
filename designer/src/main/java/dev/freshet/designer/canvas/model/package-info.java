/** What the canvas shows, with no controls. */
@NullMarked
package dev.freshet.designer.canvas.model;

import org.jspecify.annotations.NullMarked;
