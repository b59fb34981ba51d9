/** What an account tells about itself: SHOW, DESCRIBE and the system views. */
@NullMarked
package dev.freshet.account.system;

import org.jspecify.annotations.NullMarked;
