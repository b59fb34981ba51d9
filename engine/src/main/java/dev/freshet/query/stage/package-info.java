/** Stages, their files and the formats of those. */
@NullMarked
package dev.freshet.query.stage;

import org.jspecify.annotations.NullMarked;
