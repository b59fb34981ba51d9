package dev.freshet.scenario.run;

import dev.freshet.catalog.ObjectId;
import dev.freshet.scenario.compare.TableContents;
import java.util.SequencedMap;

/** A run that is kept to be compared with others. */
public record Replay(RunReport report, SequencedMap<ObjectId, TableContents> tables) {}
