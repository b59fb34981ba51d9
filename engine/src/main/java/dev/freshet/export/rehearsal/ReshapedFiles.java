package dev.freshet.export.rehearsal;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.export.migration.DesignRenames;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.verdict.Reason;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The pipes that need other files after a migration. A rehearsal switches their feeds at just the
 * right moment, which nothing makes a real producer do.
 */
final class ReshapedFiles {
  private ReshapedFiles() {}

  static List<Reason> doubts(Release release) {
    var renames = new DesignRenames(release.live(), release.wanted());
    List<Reason> doubts = new ArrayList<>();
    Map<ObjectId, List<String>> wanted = fieldsByTable(release.wanted());
    fieldsByTable(release.live())
        .forEach((old, fields) -> {
          ObjectId table = renames.newIdOf(old);
          List<String> same =
              fields.stream().map(name -> renames.columnsOf(old).getOrDefault(name, name)).toList();
          if (!wanted.getOrDefault(table, same).equals(same)) {
            doubts.add(
                Reason.inconclusive(
                    "reshaped-files",
                    table.toString(),
                    "The pipe into "
                        + table
                        + " takes files by position, and needs other columns after the script."
                        + " A file of the wrong shape is skipped, or fills the wrong columns.",
                    "Stop their producer until the script has run, or let the COPY select its"
                        + " fields or match them by name."));
          }
        });
    return doubts;
  }

  /** For each table that a pipe loads whole files into, the column that each field goes to. */
  private static Map<ObjectId, List<String>> fieldsByTable(Design design) {
    Map<ObjectId, List<String>> fields = new LinkedHashMap<>();
    for (DesignObject object : design.objects(ObjectKind.PIPE)) {
      if (object.definition() instanceof Create.Pipe pipe
          && pipe.copy() instanceof Dml.Load load
          && load.transform() == null
          && load.options().stream().noneMatch(ReshapedFiles::matchesByName)) {
        for (ObjectId table : design.beyond(object.id(), Edge.Kind.WRITE)) {
          fields.put(
              table,
              load.columns().isEmpty()
                  ? DesignColumns.namesOf(design, table)
                  : load.columns().stream().map(Identifier::text).toList());
        }
      }
    }
    return fields;
  }

  private static boolean matchesByName(Property option) {
    return option.name().text().equals("MATCH_BY_COLUMN_NAME")
        && !option.value().text().equalsIgnoreCase("NONE");
  }
}
