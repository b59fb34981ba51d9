package dev.freshet.design.gesture;

import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.sql.tree.Dml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Tells whether the statements of a design still do what they did, once a name has changed. */
final class Meanings {
  private Meanings() {}

  /** The first object, by its old name, whose statements then use other columns or fail. */
  static Optional<ObjectId> firstChanged(
      Design before,
      Design after,
      UnaryOperator<ObjectId> objects,
      UnaryOperator<ColumnId> columns) {
    Map<ObjectId, List<Object>> is = of(after, id -> id);
    return of(before, columns).entrySet().stream()
        .filter(was -> !was.getValue().equals(is.get(objects.apply(was.getKey()))))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** No edit reaches a name that is put together at run time, so it must still find its object. */
  static void requireSameBuiltSql(Design before, Design after, UnaryOperator<ObjectId> meant) {
    for (AnalysedStatement built : DesignAnalysis.of(before).statements()) {
      if (built.built()) {
        Set<ObjectId> used =
            DesignAnalysis.of(after).runBy(meant.apply(built.runner())).stream()
                .filter(AnalysedStatement::built)
                .flatMap(Meanings::objectsOf)
                .collect(toSet());
        objectsOf(built)
            .filter(id -> before.find(id).isPresent())
            .forEach(id ->
                Refusal.when(
                    !used.contains(meant.apply(id)),
                    "%s names %s in SQL that it builds at run time, and would no longer find it. Make this change in the SQL editor."
                        .formatted(built.owner().name(), id.name())));
      }
    }
  }

  private static Stream<ObjectId> objectsOf(AnalysedStatement each) {
    return Stream.concat(
        each.analysis().reads().stream().map(Analysis.Read::id),
        each.analysis().writes().stream().map(Analysis.Write::target));
  }

  private static Map<ObjectId, List<Object>> of(Design design, UnaryOperator<ColumnId> renamed) {
    Function<Term, List<ColumnId>> sources = term -> term.columns().stream().map(renamed).toList();
    Map<ObjectId, List<Object>> meanings = new LinkedHashMap<>();
    for (AnalysedStatement each : DesignAnalysis.of(design).statements()) {
      if (!each.built()) {
        Analysis analysis = each.analysis();
        meanings
            .computeIfAbsent(each.owner(), _ -> new ArrayList<>())
            .add(
                List.of(
                    analysis.errors().size(),
                    termsOf(analysis).map(sources).toList(),
                    // An alias or a parameter can hide a column where no term shows it.
                    analysis.columnUses().stream().map(use -> renamed.apply(use.column())).toList(),
                    namesAsValues(each)));
      }
    }
    return meanings;
  }

  private static Stream<Term> termsOf(Analysis analysis) {
    Stream<Term> joins =
        Stream.concat(
                Stream.of(analysis.rows()), analysis.writes().stream().map(Analysis.Write::rows))
            .flatMap(rows -> rows.parts().stream())
            .flatMap(part ->
                part instanceof RowSource.Join join ? join.conditions().stream() : Stream.empty());
    return Stream.concat(analysis.roots().stream(), joins);
  }

  /**
   * The keys that OBJECT_CONSTRUCT(*) makes of the columns' names, and an unloaded file's header.
   */
  private static List<Object> namesAsValues(AnalysedStatement each) {
    List<Object> names = new ArrayList<>();
    each.analysis().calls().stream()
        .filter(call -> call.function().startsWith("OBJECT_CONSTRUCT"))
        .flatMap(call -> call.inputs().stream())
        .filter(input -> input instanceof Term.Call row && row.function().equals(Term.Call.ROW))
        .flatMap(star -> star.inputs().stream())
        .filter(Term.Constant.class::isInstance)
        .forEach(names::add);
    if (each.statement() instanceof Dml.Unload unload && hasHeader(unload)) {
      each.analysis()
          .writes()
          .forEach(write -> write.values().forEach(value -> names.add(value.name())));
    }
    return names;
  }

  static boolean hasHeader(Dml.Unload unload) {
    return unload.options().stream()
        .anyMatch(option ->
            option.name().text().equals("HEADER")
                && !option.value().text().equalsIgnoreCase("FALSE"));
  }
}
