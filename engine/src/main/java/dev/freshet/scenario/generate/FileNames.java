package dev.freshet.scenario.generate;

import dev.freshet.catalog.setting.Setting;
import dev.freshet.datafile.FileType;
import dev.freshet.design.Design;
import dev.freshet.design.analysis.FileRead;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.function.text.Patterns;
import dev.freshet.query.stage.Stage;
import dev.freshet.scenario.model.FeedRoute;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Generates paths for a feed's files, such that the reader picks them up and can parse their names.
 */
final class FileNames {
  /** Its day is above 12, so that a path with the day and the month swapped fails. */
  static final LocalDateTime SAMPLE_TIME = LocalDateTime.of(2026, 10, 28, 17, 0);

  private static final String STEM = "batch-" + PathTemplate.COUNT;
  private static final int MOST_FOLDERS = 5;
  private static final int LONGEST_PADDING = 24;

  private final FileRead read;
  private final String prefix;
  private final String pathInBucket;
  private final String regex;
  private final Predicate<String> pattern;

  FileNames(FileRead read, Design design) {
    this.read = read;
    this.prefix = read.location().path();
    this.pathInBucket =
        Stage.pathInBucket(
            read.stage()
                .flatMap(design::find)
                .flatMap(stage -> stage.property(Setting.URL))
                .orElse(""));
    this.regex = read.option("PATTERN").map(Property.Value::text).orElse(".*");
    this.pattern = matcherOf(regex);
  }

  /**
   * One path for each file that the reader names, or else one with placeholders. There is none if
   * its PATTERN cannot be met.
   *
   * @param extension that of its format
   */
  List<String> madeUp(String extension, FileNameUses uses) {
    if (read.option("FILES").isPresent()) {
      return named();
    } else if (prefix.matches("(?i).*\\.(txt|dat)(\\.gz)?")
        || FileType.ofFileName(prefix).isPresent()) {
      return List.of(prefix);
    }
    List<String> anything = wildcardTexts(uses);
    var folders =
        new PathTemplate(
            List.of(
                List.of(folder()),
                anything,
                anything,
                List.of(STEM),
                anything.stream().filter(text -> !text.contains("/")).toList()));
    List<List<String>> shaped = PathTemplate.of(regex, anything).parts();
    List<PathTemplate> templates = new ArrayList<>(List.of(folders));
    for (String start : List.of("", folder(), folder() + "in/", prefix)) {
      templates.add(
          new PathTemplate(
              Stream.concat(Stream.of(List.of(start)), withCount(shaped).stream()).toList()));
    }
    Candidate best = null;
    for (PathTemplate template : templates) {
      Candidate found = improved(template, extension, uses);
      best = best == null || (found != null && found.failures() < best.failures()) ? found : best;
      if (best != null && best.failures() == 0) {
        break;
      }
    }
    return best == null ? List.of() : List.of(best.name());
  }

  /** A path that the reader takes, and how many uses of its name fail. */
  private record Candidate(String name, long failures) {}

  /** Changes one part of the path at a time, for as long as that fixes a failing expression. */
  private @Nullable Candidate improved(PathTemplate template, String extension, FileNameUses uses) {
    List<String> chosen = template.plainest();
    Candidate best = candidate(chosen, extension, uses);
    int mostTexts = template.parts().stream().mapToInt(List::size).max().orElse(0);
    for (int text = 1; text < mostTexts && best != null && best.failures() > 0; text++) {
      for (int part = chosen.size() - 1; part >= 0; part--) {
        if (text < template.parts().get(part).size()) {
          String before = chosen.set(part, template.parts().get(part).get(text));
          Candidate other = candidate(chosen, extension, uses);
          if (other != null && other.failures() < best.failures()) {
            best = other;
            text = 0;
            break;
          }
          chosen.set(part, before);
        }
      }
    }
    return best;
  }

  private @Nullable Candidate candidate(List<String> parts, String extension, FileNameUses uses) {
    String whole = String.join("", parts).replaceAll("/{2,}", "/");
    String stem =
        whole.startsWith(pathInBucket) && !whole.startsWith(folder() + pathInBucket)
            ? whole.substring(pathInBucket.length())
            : whole;
    return Stream.of(stem + extension, stem + extension + ".gz", stem, stem + ".gz")
        .filter(
            name -> !(name.startsWith(stem + extension) && FileType.ofFileName(stem).isPresent()))
        .filter(name ->
            FeedRoute.Files.isPath(name, false) && FeedRoute.Files.canMakeUp(name) && isTaken(name))
        .findFirst()
        .map(name -> new Candidate(name, uses.failuresFor(pathInBucket + sampleOf(name))))
        .orElse(null);
  }

  /**
   * Starts with a counter in the last part that can hold one, so that the files get different
   * names.
   */
  private static List<List<String>> withCount(List<List<String>> parts) {
    List<List<String>> counted = new ArrayList<>(parts);
    for (int i = parts.size() - 1; i >= 0; i--) {
      List<String> texts = parts.get(i);
      if (texts.contains(PathTemplate.COUNT)) {
        // A wildcard keeps a count after whatever else it becomes, for as long as that works.
        Stream<String> withStem =
            texts.contains("1/")
                ? texts.stream().map(text -> text.isEmpty() ? PathTemplate.COUNT : text + STEM)
                : Stream.of(PathTemplate.COUNT);
        counted.set(i, Stream.concat(withStem, texts.stream()).toList());
        break;
      }
    }
    return counted;
  }

  /**
   * The texts to try for a wildcard: nothing, or a value by itself, as a folder or beside other
   * text.
   */
  private static List<String> wildcardTexts(FileNameUses uses) {
    SequencedSet<String> texts = new LinkedHashSet<>(List.of(""));
    for (String value : PathTemplate.VALUES) {
      Collections.addAll(texts, value, value + "/", value + "_", "_" + value, "x_" + value + "_");
    }
    for (String literal : uses.literals()) {
      for (String value : PathTemplate.VALUES) {
        String example =
            String.join(
                "",
                PathTemplate.of(literal.replaceAll("^\\^?\\.\\*|\\.\\*\\$?$", ""), List.of(value))
                    .plainest());
        Collections.addAll(texts, example + "/", example, example + value + "/");
      }
    }
    for (String value : PathTemplate.VALUES) {
      for (int count = 1; count <= MOST_FOLDERS; count++) {
        Collections.addAll(
            texts, "1/".repeat(count) + value + "/", "1_".repeat(count) + value + "_");
      }
    }
    for (int length = 1; length <= LONGEST_PADDING; length++) {
      Collections.addAll(
          texts, "x".repeat(length) + "{date}/", "x".repeat(length) + "{year}{month}{day}/");
    }
    return List.copyOf(texts);
  }

  /** Whether the reader takes the files of a feed. A pipe tests only what follows its prefix. */
  boolean isTaken(String name) {
    if (read.option("FILES").isPresent()) {
      return named().contains(name);
    }
    String path = sampleOf(name);
    return path.startsWith(prefix)
        && pattern.test(
            read.reader().kind() == ObjectKind.PIPE
                ? path.substring(prefix.length())
                : pathInBucket + path);
  }

  private List<String> named() {
    return read.option("FILES").stream()
        .flatMap(files ->
            files instanceof Property.Group group ? group.items().stream() : Stream.of(files))
        .map(file -> folder() + file.text().replaceFirst("^/", ""))
        .toList();
  }

  private String folder() {
    return prefix.isEmpty() || prefix.endsWith("/") ? prefix : prefix + "/";
  }

  static String sampleOf(String name) {
    return FeedRoute.Files.path(name, "000001", SAMPLE_TIME);
  }

  /** A pattern that cannot be read matches nothing. */
  static Predicate<String> matcherOf(String regex) {
    try {
      return Patterns.compile(regex, 0)::matches;
    } catch (SqlException _) {
      return _ -> false;
    }
  }
}
