/** Comparing with the user's own account, deploying to it, and its real history. */
@NullMarked
package dev.freshet.designer.account;

import org.jspecify.annotations.NullMarked;
