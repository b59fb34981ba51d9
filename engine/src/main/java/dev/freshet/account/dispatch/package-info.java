/** Hands each statement to the feature that carries it out. */
@NullMarked
package dev.freshet.account.dispatch;

import org.jspecify.annotations.NullMarked;
