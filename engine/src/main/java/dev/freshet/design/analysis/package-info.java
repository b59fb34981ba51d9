/**
 * What a design's SQL reads, computes and writes, found by binding it in the account of a draft.
 */
@NullMarked
package dev.freshet.design.analysis;

import org.jspecify.annotations.NullMarked;
