/** The functions of text, patterns and bytes. */
@NullMarked
package dev.freshet.query.function.text;

import org.jspecify.annotations.NullMarked;
