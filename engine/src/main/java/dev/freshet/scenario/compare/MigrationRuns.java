package dev.freshet.scenario.compare;

import dev.freshet.catalog.ObjectId;
import java.util.Map;

/**
 * The tables that a migrated account is compared with, all under their new names.
 *
 * @param old at the end of a run of the old design
 * @param before in that run, when the migration began
 * @param fresh at the end of a run of the new design, with the same changes to its sources
 */
public record MigrationRuns(
    Map<ObjectId, TableContents> old,
    Map<ObjectId, TableContents> before,
    Map<ObjectId, TableContents> fresh) {}
