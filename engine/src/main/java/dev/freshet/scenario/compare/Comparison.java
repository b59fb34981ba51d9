package dev.freshet.scenario.compare;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.scenario.Feed;
import dev.freshet.scenario.Scenario;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares the tables of a scenario's runs, and knows what it leaves out and why. */
public final class Comparison {
  private final SequencedMap<ObjectId, List<String>> compared = new LinkedHashMap<>();
  private final List<String> omissions = new ArrayList<>();
  private final Set<ObjectId> fed;
  private final ZoneId zone;

  /**
   * Works out what to compare from the design's SQL and from two undisturbed runs.
   *
   * @param later the tables of a run in which every graph ran a moment later, which shows up the
   *     values of the clock and of chance even where SQL is built from text
   * @param changed the tables whose rows changed in the calm run
   */
  public Comparison(
      PipelineSql sql,
      Scenario scenario,
      SequencedMap<ObjectId, TableContents> calm,
      Map<ObjectId, TableContents> later,
      Set<ObjectId> changed) {
    Design design = sql.design();
    this.zone = design.settings().timezone();
    this.fed = tablesNamed(design, scenario.feeds().stream().map(Feed::into).toList());
    Set<ObjectId> ignored = tablesNamed(design, scenario.ignore());
    var varying = new VaryingColumns(DesignAnalysis.of(design), calm, fed);
    calm.forEach((id, table) -> addShifted(id, table, later.get(id), varying));
    calm.forEach((id, table) -> {
      List<PipelineSql.Entry> writers = sql.writersOf(id);
      if (ignored.contains(id)) {
        omissions.add(id.name() + ", which the scenario ignores");
      } else if (!writers.isEmpty()
          && !fed.contains(id)
          && writers.stream().allMatch(PipelineSql.Entry::exceptional)) {
        omissions.add(id.name() + ", which only handlers, finalizers or alerts write");
      } else if (!writers.isEmpty() || changed.contains(id) || table.size() > 0) {
        include(id, table.definition().columnNames(), varying);
      }
    });
  }

  public static ObjectId tableNamed(Design design, String written) {
    Name name = Parser.name(written);
    return design
        .find(ObjectKind.TABLE, name)
        .map(DesignObject::id)
        .orElse(design.settings().scope().resolve(ObjectKind.TABLE, name));
  }

  private static Set<ObjectId> tablesNamed(Design design, List<String> names) {
    return names.stream().map(name -> tableNamed(design, name)).collect(Collectors.toSet());
  }

  private void addShifted(
      ObjectId id, TableContents table, @Nullable TableContents later, VaryingColumns varying) {
    if (later == null || later.size() != table.size() || fed.contains(id)) {
      return;
    }
    for (String column : table.definition().columnNames()) {
      if (!varying.varies(id, column)
          && Difference.between(id, table.rows(), later.rows(), List.of(column), zone)
              .isPresent()) {
        varying.add(id, column);
      }
    }
  }

  private void include(ObjectId table, List<String> columns, VaryingColumns varying) {
    List<String> steady =
        columns.stream().filter(column -> !varying.varies(table, column)).toList();
    if (!steady.isEmpty()) {
      compared.put(table, steady);
    }
    if (steady.size() < columns.size()) {
      omissions.add(
          columns.stream()
                  .filter(column -> !steady.contains(column))
                  .collect(joining(", ", table.name() + " (", ")"))
              + ", from the clock, a sequence or a random function");
    }
  }

  /** The tables that are compared, in order of creation. */
  public List<ObjectId> tables() {
    return List.copyOf(compared.keySet());
  }

  /** The tables and columns that are not compared, each with its reason. */
  public List<String> omissions() {
    return omissions;
  }

  /** How a table differs between two runs. One that a run lacks counts as empty there. */
  public Optional<Difference> of(
      ObjectId table, Map<ObjectId, TableContents> expected, Map<ObjectId, TableContents> actual) {
    TableContents wanted = expected.get(table);
    if (wanted == null) {
      return Optional.empty();
    }
    List<String> columns =
        compared.getOrDefault(table, List.of()).stream()
            .filter(wanted.rows().columnNames()::contains)
            .toList();
    return Difference.between(
        table, wanted.rows(), actual.getOrDefault(table, wanted.emptied()).rows(), columns, zone);
  }
}
