/**
 * Reads the parts that statements are made of: names, types, expressions, queries and properties.
 */
@NullMarked
package dev.freshet.sql.clause;

import org.jspecify.annotations.NullMarked;
