/** The run from which the installers' build learns which classes to cache. */
@NullMarked
package dev.freshet.training;

import org.jspecify.annotations.NullMarked;
