/** What the names in a query can mean: its columns, and the overloads of a routine. */
@NullMarked
package dev.freshet.query.scope;

import org.jspecify.annotations.NullMarked;
