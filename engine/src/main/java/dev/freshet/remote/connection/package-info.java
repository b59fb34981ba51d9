/** Connecting to the user's own account, through Snowflake's JDBC driver. */
@NullMarked
package dev.freshet.remote.connection;

import org.jspecify.annotations.NullMarked;
