package dev.freshet.scenario.preset;

import dev.freshet.scenario.ScenarioFile;
import java.util.function.UnaryOperator;

/**
 * A common incident, such as a poison row, that one click adds to a scenario. The designer calls it
 * a story.
 *
 * @param id the same for every object
 * @param edit throws an {@link InputException} if the incident is not possible in this design
 */
public record FaultPreset(String id, String title, UnaryOperator<ScenarioFile> edit) {}
