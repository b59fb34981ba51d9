/** What a scenario says: its feeds, faults, steps and checks. */
@NullMarked
package dev.freshet.scenario.model;

import org.jspecify.annotations.NullMarked;
