/**
 * Following a query's rows from one state of its tables to the next, at the cost of what changed.
 */
@NullMarked
package dev.freshet.query.delta;

import org.jspecify.annotations.NullMarked;
