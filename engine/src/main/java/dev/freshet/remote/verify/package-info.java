/** Trying Freshet's assumptions on the user's own account. */
@NullMarked
package dev.freshet.remote.verify;

import org.jspecify.annotations.NullMarked;
