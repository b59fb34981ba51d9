package dev.freshet.scenario.values;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Pattern;

/** One step from a value to a piece of it. */
sealed interface PathStep {
  /** Narrows a value to the rows of one kind. It is the first step of a path, if it is there. */
  record OfKind(RecordKinds.Kind kind) implements PathStep {}

  /** A field of an object. */
  record Key(String name) implements PathStep {}

  /** Any element of an array. */
  record Element() implements PathStep {}

  /** A part of a text that is split, counted from 1. */
  record Part(String delimiter, int number) implements PathStep {}

  /** The rest of a text after some characters. */
  record After(int characters) implements PathStep {}

  /** What a text stands for in an encoding, which is HEX or BASE64. */
  record Decoded(String encoding) implements PathStep {}

  Pattern JSON_STEP = Pattern.compile("\\[(\\d+)]|\"([^\"]*)\"|([^.:\\[\\]\"']+)");

  /** The steps of a path as GET_PATH takes it. */
  static List<PathStep> along(String path) {
    return JSON_STEP
        .matcher(path)
        .results()
        .<PathStep>map(step ->
            step.group(1) != null
                ? new Element()
                : new Key(requireNonNullElse(step.group(2), step.group(3))))
        .toList();
  }
}
