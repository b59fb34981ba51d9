package dev.freshet.export.output;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What an export gives.
 *
 * @param files their texts by path; one file has the empty path, and several make a folder
 * @param warnings what to know before using it
 * @param withheld whether it must not be written. The text then says why, or is the script that did
 *     harm
 */
public record Export(SortedMap<String, String> files, List<String> warnings, boolean withheld) {
  public Export {
    files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
    warnings = warnings.stream().distinct().toList();
  }

  public static Export of(String text, List<String> warnings) {
    return new Export(new TreeMap<>(Map.of("", text)), warnings, false);
  }

  public static Export withheld(String text, List<String> warnings) {
    return new Export(new TreeMap<>(Map.of("", text)), warnings, true);
  }

  public boolean isFolder() {
    return !files.containsKey("");
  }

  /** The one file, or all the files of a folder, each under its name. */
  public String text() {
    return isFolder()
        ? files.entrySet().stream()
            .map(file -> "-- ==== " + file.getKey() + " ====\n" + file.getValue())
            .collect(joining("\n"))
        : files.firstEntry().getValue();
  }
}
