/** The functions that ask about the session or the account. */
@NullMarked
package dev.freshet.account.function;

import org.jspecify.annotations.NullMarked;
