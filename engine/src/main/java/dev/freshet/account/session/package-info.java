/** A connection, and the part of the account that every feature shares. */
@NullMarked
package dev.freshet.account.session;

import org.jspecify.annotations.NullMarked;
