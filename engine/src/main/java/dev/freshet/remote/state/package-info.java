/** What an account holds, and how that differs from a design. Nothing here writes to it. */
@NullMarked
package dev.freshet.remote.state;

import org.jspecify.annotations.NullMarked;
