package dev.freshet.hunt;

import dev.freshet.design.text.TextEdit;
import java.util.List;

/**
 * An edit after which a new hunt no longer had a finding, and had no new one.
 *
 * @param advice a sentence that says what to change
 * @param edits each applies to the text that the one before it left
 * @param diff the lines that change, each after a - or a +
 */
public record Cure(String advice, List<TextEdit> edits, List<String> diff) {}
