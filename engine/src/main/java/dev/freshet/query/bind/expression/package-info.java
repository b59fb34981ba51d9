/** Binds expressions and calls, and holds what a statement's binding has found so far. */
@NullMarked
package dev.freshet.query.bind.expression;

import org.jspecify.annotations.NullMarked;
