package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;

/**
 * A condition on which a hunt's pass depends: something that a source must never do, such as being
 * reloaded.
 *
 * @param kind "never-reloaded" or "in-order"
 * @param source the table or the stage that a feed fills
 */
public record Condition(String kind, ObjectId source, String message) {}
