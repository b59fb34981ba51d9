/** Cuts SQL and JavaScript into tokens, and writes names and strings back. */
@NullMarked
package dev.freshet.sql.token;

import org.jspecify.annotations.NullMarked;
