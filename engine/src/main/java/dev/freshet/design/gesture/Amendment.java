package dev.freshet.design.gesture;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Edge;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.function.Function;

/** Rewrites a CREATE statement so that it includes the effect of an ALTER. */
public final class Amendment {
  private final Draft draft;
  private final ObjectId id;
  private final Function<Span, String> written;
  private final Clauses clauses;
  private final ColumnEdits columns;

  private Amendment(Draft draft, ObjectId id, Function<Span, String> written) {
    this.draft = draft;
    this.id = id;
    this.written = written;
    this.clauses = new Clauses(draft, id);
    this.columns = new ColumnEdits(draft, id);
  }

  /**
   * The edits that fold an ALTER into an object's definition.
   *
   * @param written gives a part of the ALTER as its file has it, with the variables not filled in
   */
  public static GestureResult of(
      Design design, ObjectId id, List<Alteration> alterations, Function<Span, String> written) {
    return Draft.attempt(
        design,
        "alter " + id.name(),
        draft -> new Amendment(draft, id, written).apply(alterations));
  }

  private void apply(List<Alteration> alterations) {
    Span added = null;
    for (Alteration alteration : alterations) {
      if (alteration instanceof Alteration.AddColumn add) {
        added = add.column().span();
      }
      boolean cameWithColumn =
          alteration instanceof Alteration.AddConstraint(Constraint constraint)
              && added != null
              && added.contains(constraint.span().start());
      if (!cameWithColumn) {
        change(alteration);
      }
    }
  }

  private void change(Alteration alteration) {
    switch (alteration) {
      case Alteration.SetProperties set -> set.properties().forEach(this::set);
      case Alteration.UnsetProperties unset ->
          unset.names().forEach(name -> clauses.unset(name.text()));
      case Alteration.Defaults(Alteration.SetProperties set) ->
          set.properties()
              .forEach(given ->
                  clauses.setDefault(given.name().text(), written.apply(given.value().span())));
      case Alteration.Defaults(Alteration.UnsetProperties unset) ->
          unset.names().forEach(name -> clauses.setDefault(name.text(), null));
      case Alteration.AddAfter add -> add.tasks().forEach(this::addAfter);
      case Alteration.RemoveAfter remove ->
          remove.tasks().forEach(task -> clauses.removeAfter(sibling(task)));
      case Alteration.ModifyBody modify -> replaceBody(modify.body());
      case Alteration.ModifyWhen(Expr condition) ->
          clauses.setCondition(condition == null ? null : written.apply(condition.span()));
      case Alteration.ModifyCondition modify
          when draft.object(id).definition() instanceof Create.Alert alert ->
          draft.replace(alert.condition().span(), written.apply(modify.condition().span()));
      case Alteration.AddColumn(ColumnDefinition column, _) -> {
        if (!columns.has(column.name().text())) {
          columns.append(written.apply(column.span()));
        }
      }
      case Alteration.DropColumn(Identifier column, boolean ifExists) -> {
        if (!ifExists || columns.has(column.text())) {
          columns.remove(column.text());
        }
      }
      case Alteration.RenameColumn rename ->
          columns.rename(rename.from().text(), rename.to().text());
      case Alteration.ColumnNullability set ->
          columns.setNotNull(set.column().text(), set.notNull());
      case Alteration.ColumnType set ->
          columns.setType(set.column().text(), set.type().span().text());
      case Alteration.ColumnDefault(Identifier column, Expr value) ->
          columns.setDefault(column.text(), value == null ? null : written.apply(value.span()));
      case Alteration.AddConstraint add -> columns.append(written.apply(add.constraint().span()));
      case Alteration.DropConstraint drop -> columns.removeConstraint(drop.name().text());
      default -> throw new Refusal("A CREATE statement has no words for this change.");
    }
  }

  private void set(Property property) {
    String name = property.name().text();
    clauses.set(name, written.apply(property.value().span()));
    Gestures.rival(name).ifPresent(clauses::unset);
  }

  private void addAfter(Name task) {
    if (!draft.design().before(id, Edge.Kind.AFTER).contains(sibling(task))) {
      clauses.addAfter(written.apply(task.span()));
    }
  }

  private ObjectId sibling(Name task) {
    return draft.object(id).innerScope().resolve(ObjectKind.TASK, task);
  }

  private void replaceBody(Statement body) {
    Statement old =
        draft.object(id).body().orElseThrow(() -> new Refusal(id.name() + " has no body."));
    draft.replace(old.span(), written.apply(body.span()));
  }
}
