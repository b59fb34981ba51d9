/** Delivers a scenario's feeds to tables, stages and channels. */
@NullMarked
package dev.freshet.scenario.feed;

import org.jspecify.annotations.NullMarked;
