package dev.freshet.query.scope;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.expr.Operand;
import dev.freshet.value.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column that an expression can name.
 *
 * @param qualifier the alias of its table, or else that table's full name
 * @param unsupported a feature, such as a masking policy, that keeps Freshet from reading it
 * @param term where its values come from
 */
public record Field(
    List<String> qualifier,
    String name,
    SqlType type,
    int slot,
    Visibility visibility,
    @Nullable String unsupported,
    Term term) {
  /** How a field can be reached. */
  public enum Visibility {
    PLAIN,
    /** Left out of a star, as the metadata of a file is. */
    BY_NAME_ONLY,
    /** One side's copy of a USING column. */
    QUALIFIED_ONLY,
    /** Not the user's to name: a row's identity, or its handle. */
    HIDDEN
  }

  public static Field plain(List<String> qualifier, String name, SqlType type, int slot) {
    return new Field(qualifier, name, type, slot, Visibility.PLAIN, null, new Term.Unknown(type));
  }

  public static Field byNameOnly(String name, SqlType type, int slot) {
    return plain(List.of(), name, type, slot).with(Visibility.BY_NAME_ONLY);
  }

  public static Field hidden(int slot) {
    return plain(List.of(), "", SqlType.INTEGER, slot).with(Visibility.HIDDEN);
  }

  public Field renamed(List<String> newQualifier, String newName) {
    Term named = newName.equals(name) || standsForUnlisted() ? term : new Term.Named(newName, term);
    return new Field(newQualifier, newName, type, slot, Visibility.PLAIN, unsupported, named);
  }

  public Operand operand() {
    if (unsupported != null) {
      throw SqlException.unsupported(unsupported + ", which column " + name + " needs");
    }
    return new Operand(type, new Operand.Slot(slot), term);
  }

  public Field inSlot(int newSlot) {
    return new Field(qualifier, name, type, newSlot, visibility, unsupported, term);
  }

  public Field with(Visibility newVisibility) {
    return new Field(qualifier, name, type, slot, newVisibility, unsupported, term);
  }

  public Field withTerm(Term newTerm) {
    return new Field(qualifier, name, type, slot, visibility, unsupported, newTerm);
  }

  /** This field as a column of an object, which is computed from what the field was. */
  Field asColumnOf(ObjectId object) {
    Term definition = term instanceof Term.Unknown ? null : term;
    return withTerm(new Term.Column(new ColumnId(object, name), type, definition));
  }

  public boolean standsForUnlisted() {
    return name.equals(ColumnId.UNLISTED);
  }

  public boolean isReachedBy(List<String> prefix) {
    if (prefix.isEmpty()) {
      return visibility == Visibility.PLAIN || visibility == Visibility.BY_NAME_ONLY;
    }
    return visibility != Visibility.HIDDEN
        && prefix.size() <= qualifier.size()
        && qualifier.subList(qualifier.size() - prefix.size(), qualifier.size()).equals(prefix);
  }
}
