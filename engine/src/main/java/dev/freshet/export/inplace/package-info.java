/** Carries edits of a project's design over to the team's own files. */
@NullMarked
package dev.freshet.export.inplace;

import org.jspecify.annotations.NullMarked;
