/** Running a rehearsed migration on the user's own account. */
@NullMarked
package dev.freshet.remote.deploy;

import org.jspecify.annotations.NullMarked;
