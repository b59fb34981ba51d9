/** Streams: how they are created, asked about and measured. */
@NullMarked
package dev.freshet.account.stream;

import org.jspecify.annotations.NullMarked;
