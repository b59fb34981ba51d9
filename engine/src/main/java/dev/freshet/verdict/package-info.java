/** Passed, failed or inconclusive, and why. Every command that judges a pipeline ends in one. */
@NullMarked
package dev.freshet.verdict;

import org.jspecify.annotations.NullMarked;
