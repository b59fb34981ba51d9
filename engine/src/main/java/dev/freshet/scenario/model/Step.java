package dev.freshet.scenario.model;

import java.time.Duration;

/** SQL that someone runs at a time, in a session of its own. */
public record Step(Duration at, String sql) implements ScenarioPart {}
