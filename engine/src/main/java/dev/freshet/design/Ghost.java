package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.sql.tree.ObjectKind;

/**
 * A name that is used, but that no pipeline file defines.
 *
 * @param kind what it seems to be, from how it is used
 * @param madeByBody whether a task or procedure creates it as it runs, so that nothing is amiss
 */
public record Ghost(ObjectId id, ObjectKind kind, boolean madeByBody) {}
