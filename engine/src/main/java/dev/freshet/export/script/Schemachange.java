package dev.freshet.export.script;

import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.export.output.Export;
import dev.freshet.sql.Parser;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A schemachange project. Every export adds one versioned script, since an applied one must never
 * be edited, and a repeatable one would run after the migrations that depend on it.
 */
public final class Schemachange {
  private static final String SETTINGS = "schemachange-config.yml";
  private static final Pattern VERSIONED = Pattern.compile("(?i)V(\\d{1,18})[\\d._]*__.*");
  private static final Pattern JINJA = Pattern.compile("\\{+[{%#]");

  private Schemachange() {}

  /** {@code present} are the names of the files that the project has so far. */
  public static Export of(Export script, List<String> present) {
    if (script.withheld()) {
      return script;
    }
    if (Parser.script(new Source("script", script.text())).isEmpty()) {
      throw new InputException(
          "There is nothing to run, and schemachange refuses an empty script.");
    }
    long latest =
        present.stream()
            .map(VERSIONED::matcher)
            .filter(Matcher::matches)
            .mapToLong(name -> Long.parseLong(name.group(1)))
            .max()
            .orElse(0);
    SortedMap<String, String> files = new TreeMap<>();
    files.put("V" + (latest + 1) + "__deploy_pipeline.sql", shielded(script.text()));
    if (!present.contains(SETTINGS)) {
      files.put(
          SETTINGS,
          """
          # Run `schemachange deploy` in this folder, with your own connection settings.
          config-version: 1
          root-folder: .
          create-change-history-table: true
          """);
    }
    return new Export(files, script.warnings(), false);
  }

  /** Every script goes through Jinja, its comments and strings too. */
  public static String shielded(String sql) {
    return JINJA.matcher(sql).replaceAll("{% raw %}$0{% endraw %}");
  }
}
