/** The plans that read a table, its past or its changes. */
@NullMarked
package dev.freshet.query.plan.scan;

import org.jspecify.annotations.NullMarked;
