/** The tab that runs the tests of single tasks, and the scenarios. */
@NullMarked
package dev.freshet.designer.testing;

import org.jspecify.annotations.NullMarked;
