package dev.freshet.hunt;

import dev.freshet.catalog.ObjectId;

/**
 * Something that a source must never do, for the pipeline to stay sound.
 *
 * @param kind "never-reloaded" or "in-order"
 * @param source the table or the stage that a feed fills
 */
public record Condition(String kind, ObjectId source, String message) {}
