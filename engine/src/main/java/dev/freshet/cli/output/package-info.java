/** Prints results as text, JSON and JUnit XML. */
@NullMarked
package dev.freshet.cli.output;

import org.jspecify.annotations.NullMarked;
