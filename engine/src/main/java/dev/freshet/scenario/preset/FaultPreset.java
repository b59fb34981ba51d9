package dev.freshet.scenario.preset;

import dev.freshet.scenario.ScenarioFile;
import java.util.function.UnaryOperator;

/**
 * A story that one click adds to a scenario.
 *
 * @param id the same for every object
 * @param edit throws an {@link InputException} if the design leaves no room for the story
 */
public record FaultPreset(String id, String title, UnaryOperator<ScenarioFile> edit) {}
