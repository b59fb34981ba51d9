/** What Freshet keeps for a user outside any workspace. */
@NullMarked
package dev.freshet.store.user;

import org.jspecify.annotations.NullMarked;
