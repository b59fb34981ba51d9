package dev.freshet.export.migration;

/** What every part of a migration's plan works from, and reports to. */
record Planning(DesignDifference difference, LossReport losses, Preconditions preconditions) {}
