/**
 * What a scenario runs in place of the procedures, functions and tasks that cannot be simulated.
 */
@NullMarked
package dev.freshet.account.standin;

import org.jspecify.annotations.NullMarked;
