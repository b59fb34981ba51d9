package dev.freshet.importing.script;

import static java.util.stream.Collectors.joining;

import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.TextFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The scripts to import, in the order in which they would run.
 *
 * @param variables the values that a schemachange project gives
 * @param passedOver the files that are not scripts
 */
public record OriginalScripts(
    List<OriginalScript> scripts, SortedMap<String, String> variables, List<String> passedOver) {
  public static final OriginalScripts NONE =
      new OriginalScripts(List.of(), Collections.emptySortedMap(), List.of());

  private static final Pattern SCRIPT = Pattern.compile("(?i).*\\.(sql|ddl)(\\.jinja)?");
  private static final Pattern UNDO = Pattern.compile("U\\d[\\d._]*__.*");
  private static final Pattern CONFIG = Pattern.compile("schemachange-config\\.ya?ml");

  /** With SQL that has no file, which runs last. */
  public OriginalScripts withPasted(String sql) {
    String text = TextFile.of(sql.getBytes(StandardCharsets.UTF_8), "The pasted text").text();
    var pasted = new OriginalScript("pasted.sql", "pasted.sql", text, false);
    return new OriginalScripts(
        Stream.concat(scripts.stream(), Stream.of(pasted)).toList(), variables, passedOver);
  }

  /** Reads files and folders. A file that is named is a script, whatever its name ends in. */
  public static OriginalScripts read(List<Path> paths) {
    List<List<OriginalScript>> groups = new ArrayList<>();
    SortedMap<String, String> variables = new TreeMap<>();
    List<String> passedOver = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path path : paths) {
      List<OriginalScript> group = new ArrayList<>();
      boolean folder = Files.isDirectory(path);
      for (Path file : folder ? filesUnder(path) : List.of(path)) {
        String name = String.valueOf(file.getFileName());
        if (!seen.add(file.toAbsolutePath().normalize())) {
          continue;
        }
        if (CONFIG.matcher(name).matches()) {
          readVariables(file, variables);
        } else if (folder && (!SCRIPT.matcher(name).matches() || UNDO.matcher(name).matches())) {
          passedOver.add(file.toString());
        } else {
          String home = folder ? path.relativize(file).toString().replace('\\', '/') : name;
          group.add(
              new OriginalScript(
                  file.toString(), home, TextFile.read(file).text(), ScriptOrder.isNumbered(home)));
        }
      }
      groups.add(group);
    }
    List<OriginalScript> scripts = ScriptOrder.of(groups);
    if (scripts.isEmpty()) {
      throw new InputException(
          "There is no .sql file in "
              + paths.stream().map(Path::toString).collect(joining(", "))
              + ". Name the scripts themselves, or a folder that holds them.");
    }
    return new OriginalScripts(scripts, variables, List.copyOf(passedOver));
  }

  /** Hidden folders hold the copies that version control and editors keep. */
  private static List<Path> filesUnder(Path top) {
    List<Path> files = new ArrayList<>();
    try {
      Path real = top.toRealPath();
      Files.walkFileTree(
          real,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              return !folder.equals(real) && isHidden(folder)
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (Files.isRegularFile(file) && !isHidden(file)) {
                files.add(top.resolve(real.relativize(file)));
              }
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException e) {
      throw new InputException("Cannot list " + top + ". Check its permissions.", e);
    }
    files.sort(Comparator.naturalOrder());
    return files;
  }

  private static boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }

  /** The file goes through Jinja before it is YAML, so lines that need Jinja are left out. */
  private static void readVariables(Path config, Map<String, String> variables) {
    String plain = TextFile.read(config).text().replaceAll("(?m)^.*\\{[{%].*$", "");
    YamlNode root = YamlNode.parse(new Source(config.toString(), plain));
    root.get("vars").ifPresent(values -> addVariables("", values, variables));
  }

  private static void addVariables(String prefix, YamlNode values, Map<String, String> variables) {
    for (YamlNode.Entry entry : values.isMapping() ? values.entries() : List.<YamlNode.Entry>of()) {
      String name = prefix + entry.key().text();
      if (entry.value().isText()) {
        variables.put(name, entry.value().text());
      } else {
        addVariables(name + ".", entry.value(), variables);
      }
    }
  }
}
