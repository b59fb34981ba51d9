/** The plans that pair the rows of two inputs. */
@NullMarked
package dev.freshet.query.plan.join;

import org.jspecify.annotations.NullMarked;
