/** Runs procedures and functions in JavaScript, on GraalJS. */
@NullMarked
package dev.freshet.account.javascript;

import org.jspecify.annotations.NullMarked;
