/** The plans for GROUP BY and for window functions. */
@NullMarked
package dev.freshet.query.plan.aggregate;

import org.jspecify.annotations.NullMarked;
