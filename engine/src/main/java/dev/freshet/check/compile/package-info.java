/** Lets the engine say what Snowflake would refuse, without reading or writing a row. */
@NullMarked
package dev.freshet.check.compile;

import org.jspecify.annotations.NullMarked;
