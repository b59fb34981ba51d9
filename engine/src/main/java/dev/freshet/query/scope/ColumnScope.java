package dev.freshet.query.scope;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.run.Result;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of the rows at hand, in the order in which a star lists them. */
public record ColumnScope(List<Field> fields, int width) {
  public static final ColumnScope EMPTY = new ColumnScope(List.of(), 0);

  public static ColumnScope of(List<String> qualifier, List<Result.Heading> columns) {
    List<Field> fields = new ArrayList<>();
    for (Result.Heading column : columns) {
      fields.add(Field.plain(qualifier, column.name(), column.type(), fields.size()));
    }
    return new ColumnScope(fields, fields.size());
  }

  /** The fields of {@code *}, or with a qualifier of {@code t.*}. */
  public List<Field> visible(List<String> qualifier) {
    return fields.stream()
        .filter(field ->
            field.isReachedBy(qualifier) && field.visibility() != Field.Visibility.BY_NAME_ONLY)
        .toList();
  }

  public List<Field> visible() {
    return visible(List.of());
  }

  public List<Result.Heading> headings() {
    return visible().stream().map(field -> new Result.Heading(field.name(), field.type())).toList();
  }

  public List<Analysis.Output> outputs() {
    return visible().stream()
        .map(field -> new Analysis.Output(field.name(), field.term()))
        .toList();
  }

  /** Whether it may have columns that are not listed. */
  public boolean isOpen() {
    return fields.stream().anyMatch(Field::standsForUnlisted);
  }

  /** With what its first fields compute. */
  public ColumnScope withTerms(List<Term> terms) {
    List<Field> described = new ArrayList<>(fields);
    for (int i = 0; i < Math.min(terms.size(), fields.size()); i++) {
      described.set(i, fields.get(i).withTerm(terms.get(i)));
    }
    return new ColumnScope(described, width);
  }

  /** With every field computed from the same values, as those of a table function are. */
  public ColumnScope computedBy(String function, List<Term> inputs) {
    return withTerms(
        fields.stream()
            .<Term>map(field -> Term.Call.of(function + "." + field.name(), inputs, field.type()))
            .toList());
  }

  public ColumnScope asColumnsOf(ObjectId object) {
    return new ColumnScope(fields.stream().map(field -> field.asColumnOf(object)).toList(), width);
  }

  /** The qualifier of all the columns, or none if they come from several tables. */
  public List<String> sharedQualifier() {
    List<List<String>> qualifiers = visible().stream().map(Field::qualifier).distinct().toList();
    return qualifiers.size() == 1 ? qualifiers.getFirst() : List.of();
  }

  public List<Field> byNameOnly() {
    return fields.stream()
        .filter(field -> field.visibility() == Field.Visibility.BY_NAME_ONLY)
        .toList();
  }

  public List<Field> hidden() {
    return fields.stream().filter(field -> field.visibility() == Field.Visibility.HIDDEN).toList();
  }

  /** The one field that a name means, or null if it means none. */
  public @Nullable Field find(List<String> name) {
    List<String> qualifier = name.subList(0, name.size() - 1);
    String column = name.getLast();
    Field found = null;
    for (Field field : fields) {
      if (field.name().equals(column) && field.isReachedBy(qualifier)) {
        if (found != null) {
          throw ErrorCode.AMBIGUOUS_COLUMN
              .error("ambiguous column name '" + field.name() + "'")
              .withHint("Say which table's column it is.");
        }
        found = field;
      }
    }
    return found;
  }

  /** The scope of a row that has this one's values and then another's. */
  public ColumnScope followedBy(ColumnScope right) {
    List<Field> both = new ArrayList<>(fields);
    right.fields.forEach(field -> both.add(field.inSlot(width + field.slot())));
    return new ColumnScope(both, width + right.width);
  }

  public ColumnScope onlyQualified() {
    return new ColumnScope(
        visible().stream().map(field -> field.with(Field.Visibility.QUALIFIED_ONLY)).toList(),
        width);
  }

  public ColumnScope withHiddenField() {
    return followedBy(new ColumnScope(List.of(Field.hidden(0)), 1));
  }

  /** These columns under another table name and, as far as they go, other column names. */
  public ColumnScope renamed(List<String> qualifier, List<String> names) {
    List<Field> shown = visible();
    if (!names.isEmpty() && isOpen()) {
      return of(
          qualifier, names.stream().map(name -> new Result.Heading(name, SqlType.NULL)).toList());
    } else if (names.size() > shown.size()) {
      throw ErrorCode.COMPILATION.error(
          names.size() + " column names are given for " + shown.size() + " columns.");
    }
    List<Field> renamed = new ArrayList<>();
    for (Field field : shown) {
      String name = renamed.size() < names.size() ? names.get(renamed.size()) : field.name();
      renamed.add(field.renamed(qualifier, name));
    }
    byNameOnly()
        .forEach(
            field -> renamed.add(field.renamed(qualifier, field.name()).with(field.visibility())));
    renamed.addAll(hidden());
    return new ColumnScope(renamed, width);
  }
}
