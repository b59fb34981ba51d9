/** Serves a simulated account to Snowflake's drivers, on loopback. */
@NullMarked
package dev.freshet.server;

import org.jspecify.annotations.NullMarked;
