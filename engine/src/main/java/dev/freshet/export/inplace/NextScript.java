package dev.freshet.export.inplace;

import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.FoldedProject;
import dev.freshet.design.Scope;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.migration.Migration;
import dev.freshet.export.script.Schemachange;
import dev.freshet.export.script.Spelling;
import dev.freshet.project.OriginalScript;
import dev.freshet.project.PlaceholderForms;
import dev.freshet.project.ProjectFiles;
import dev.freshet.project.ScriptOrder;
import dev.freshet.project.Tool;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Ddl;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The versioned script in which edits gather until it is committed. Its last part is open: each
 * edit writes that part anew, unless someone has changed it by hand.
 */
final class NextScript {
  private static final String MARK =
      "-- Written by Freshet, which adds to it until it is committed. ";
  private static final Pattern FULL_NAME =
      Pattern.compile("(?<![\\w$.\"])[A-Z_][A-Z0-9_$]*+(?:\\.[A-Z_][A-Z0-9_$]*+){1,2}(?![\\w.\"])");
  private static final Pattern LAST_NUMBER = Pattern.compile("\\d+(?=\\D*$)");

  private final FoldedProject project;
  private final Tool tool;
  private final Scope home;
  private final String path;

  NextScript(Design present, Predicate<String> hasRun) {
    project = present.project().orElseThrow();
    tool = project.scripts().tool();
    home = present.settings().scope();
    String latest =
        project.scripts().scripts().stream()
            .map(OriginalScript::home)
            .filter(script -> ScriptOrder.versionOf(script).isPresent())
            .reduce((_, later) -> later)
            .orElse(null);
    if (latest == null) {
      path = project.scripts().settings().folders().getFirst() + "V1__changes.sql";
    } else if (present.snapshot().text(latest).startsWith(MARK) && !hasRun.test(latest)) {
      path = latest;
    } else {
      String folder = ProjectFiles.folderOf(latest);
      String version = latest.substring(folder.length(), latest.indexOf("__", folder.length()));
      path =
          folder
              + LAST_NUMBER
                  .matcher(version)
                  .replaceFirst(number ->
                      String.format(
                          Locale.ROOT,
                          "%0" + number.group().length() + "d",
                          new BigInteger(number.group()).add(BigInteger.ONE)))
              + "__changes.sql";
    }
  }

  Snapshot withoutOpenPart(Snapshot files) {
    String text = files.text(path);
    int start = text.lastIndexOf(MARK);
    int body = text.indexOf('\n', Math.max(0, start)) + 1;
    if (start < 0
        || !text.substring(start, Math.max(start, body)).equals(heading(text.substring(body)))) {
      return files;
    }
    return files.with(path, start == 0 ? null : text.substring(0, start).stripTrailing() + "\n");
  }

  private static String heading(String body) {
    return MARK + "(" + Integer.toHexString(body.hashCode()) + ")\n";
  }

  /** The files, with the statements that lead from one design to another as the open part. */
  Snapshot written(Snapshot files, Design from, Design to) {
    String sql =
        Migration.plainly(from.folded(), to)
            + to.objects().stream()
                .filter(object -> object.lacksSource() && from.find(object.id()).isEmpty())
                .map(object -> "\n" + Spelling.createAs(object, object.id()) + ";\n")
                .collect(Collectors.joining());
    if (sql.isBlank()) {
      return files;
    }
    String body = inProjectsTerms(sql, to);
    // The next edit could not tell a rename from a drop, so a part that renames is closed.
    boolean renames =
        Parser.script(new Source("", sql)).stream()
            .anyMatch(statement ->
                statement instanceof Ddl.Alter alter
                    && alter.alterations().stream()
                        .anyMatch(change ->
                            change instanceof Alteration.Rename
                                || change instanceof Alteration.RenameColumn));
    String earlier = files.text(path);
    return files.with(
        path,
        (earlier.isEmpty() ? "" : earlier + "\n")
            + (renames ? MARK.strip() + " \n" : heading(body))
            + body);
  }

  /** A migration is for one environment, and the script must suit all. */
  private String inProjectsTerms(String sql, Design design) {
    Map<String, String> written = new HashMap<>();
    for (DesignObject object : design.objects()) {
      Span name = object.definition().header().name().span();
      Span rest = name.source().span(name.start(), object.span().end());
      List<String> filled = rest.text().lines().toList();
      List<String> original = design.inFile(rest).text().lines().toList();
      for (int i = 0;
          filled.size() == original.size() && sql.contains(filled.getFirst()) && i < filled.size();
          i++) {
        written.putIfAbsent(filled.get(i), original.get(i));
      }
    }
    String atHome =
        "USE SCHEMA "
            + Identifiers.quote(home.database())
            + "."
            + Identifiers.quote(home.schema())
            + ";";
    List<String> uses =
        sql.lines()
            .filter(line -> line.startsWith("USE SCHEMA ") || line.startsWith("USE DATABASE "))
            .toList();
    boolean staysInDatabase =
        uses.stream()
            .allMatch(
                line -> line.startsWith("USE SCHEMA " + Identifiers.quote(home.database()) + "."));
    boolean staysInSchema =
        uses.stream().allMatch(atHome::equals)
            && isLeftToTheTool(home.database())
            && isLeftToTheTool(home.schema());
    UnaryOperator<String> local =
        text ->
            FULL_NAME
                .matcher(tool == Tool.SCHEMACHANGE ? Schemachange.shielded(text) : text)
                .replaceAll(found ->
                    Matcher.quoteReplacement(
                        localName(found.group(), staysInDatabase, staysInSchema)));
    String text =
        sql.stripLeading()
            .lines()
            .filter(line -> !(staysInSchema && line.equals(atHome)))
            .map(line -> line(line, written, local) + "\n")
            .collect(Collectors.joining())
            .replaceAll("\n{3,}(?=--|[A-Z]{3})", "\n\n");
    return tool == Tool.FLYWAY
        ? PlaceholderForms.PLAIN
            .matcher(text)
            .replaceAll(found -> Matcher.quoteReplacement(tool.placeholder(found.group(1))))
        : text;
  }

  /** What the team wrote is put back as they wrote it. */
  private static String line(
      String line, Map<String, String> written, UnaryOperator<String> local) {
    int end = line.length() - (line.endsWith(";") && !written.containsKey(line) ? 1 : 0);
    for (int start = 0; start < end; start++) {
      String original =
          start == 0 || (line.startsWith("CREATE ") && line.charAt(start - 1) == ' ')
              ? written.get(line.substring(start, end))
              : null;
      if (original != null) {
        return line.substring(0, start) + original + line.substring(end);
      }
    }
    return local.apply(line);
  }

  private String localName(String name, boolean staysInDatabase, boolean staysInSchema) {
    List<String> parts = List.of(name.split("\\."));
    int left = 0;
    if (staysInDatabase
        && parts.getFirst().equals(home.database())
        && isLeftToTheTool(home.database())) {
      left = staysInSchema && parts.size() == 3 && parts.get(1).equals(home.schema()) ? 2 : 1;
    }
    return project.withVariables(String.join(".", parts.subList(left, parts.size())));
  }

  /** Whether no variable gives the name, so that it is the tool's connection that does. */
  private boolean isLeftToTheTool(String name) {
    return !project.withVariables(Scope.spell(name)).contains("{{");
  }
}
