/** The requests and replies of Snowflake's protocol, and the values in them. */
@NullMarked
package dev.freshet.server.wire;

import org.jspecify.annotations.NullMarked;
