/** The options that several commands share. */
@NullMarked
package dev.freshet.cli.option;

import org.jspecify.annotations.NullMarked;
