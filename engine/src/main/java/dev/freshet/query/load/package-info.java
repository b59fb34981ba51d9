/** COPY INTO, from files to a table and from a query to files. */
@NullMarked
package dev.freshet.query.load;

import org.jspecify.annotations.NullMarked;
