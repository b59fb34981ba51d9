package dev.freshet.designer.canvas.model;

import dev.freshet.design.Design;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Optional;

/** A column of the table, view or stream that a card stands for. */
public record CardColumn(String card, String name) {

  private static final String PREFIX = "column\0";

  public static CardColumn of(ColumnId column) {
    return new CardColumn(column.object().key(), column.name());
  }

  /** The column that an id of the selection stands for, if it is one. */
  public static Optional<CardColumn> withId(String id) {
    int cut = id.lastIndexOf('\0');
    return id.startsWith(PREFIX) && id.indexOf('\0', PREFIX.length()) == cut
        ? Optional.of(new CardColumn(id.substring(PREFIX.length(), cut), id.substring(cut + 1)))
        : Optional.empty();
  }

  public String id() {
    return PREFIX + card + '\0' + name;
  }

  /** Empty once its object is gone, or is known to have no such column. */
  public Optional<ColumnId> in(Design design) {
    return design
        .idOf(card)
        .filter(object -> {
          List<String> known = DesignColumns.namesOf(design, object);
          return known.isEmpty() || known.contains(name) || object.family() == ObjectKind.STAGE;
        })
        .map(object -> new ColumnId(object, name));
  }
}
