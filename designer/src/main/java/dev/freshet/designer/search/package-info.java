/** Finding usages and text across a workspace, and moving objects within it. */
@NullMarked
package dev.freshet.designer.search;

import org.jspecify.annotations.NullMarked;
