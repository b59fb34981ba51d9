/** A strict subset of Jinja. It gives the text that Jinja2 gives, or an error with a place. */
@NullMarked
package dev.freshet.project.jinja;

import org.jspecify.annotations.NullMarked;
