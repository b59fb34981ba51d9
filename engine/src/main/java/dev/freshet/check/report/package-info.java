/** The checker's rules, and its findings in the files as they are written. */
@NullMarked
package dev.freshet.check.report;

import org.jspecify.annotations.NullMarked;
