/**
 * What binding finds out about a statement, beside its plan: where its values and rows come from.
 */
@NullMarked
package dev.freshet.query.analysis;

import org.jspecify.annotations.NullMarked;
