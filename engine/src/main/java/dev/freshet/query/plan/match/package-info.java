/** The plan for MATCH_RECOGNIZE. */
@NullMarked
package dev.freshet.query.plan.match;

import org.jspecify.annotations.NullMarked;
