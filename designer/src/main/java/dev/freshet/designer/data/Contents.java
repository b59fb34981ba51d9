package dev.freshet.designer.data;

import dev.freshet.account.ConnectedAccount;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.deploy.DeploymentException;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The tables, streams and views of a moment, and the rows of one of them.
 *
 * @param rows absent if it cannot be read
 * @param note how many rows there are, or why there are none
 */
record Contents(List<Listed> relations, Optional<Listed> chosen, Optional<Grid> rows, String note) {
  /** A table, a stream or a view in the list. */
  record Listed(ObjectId relation, String title, String schema, ObjectKind kind) {
    String id() {
      return relation.key();
    }

    static Listed of(CatalogObject object) {
      return new Listed(
          ObjectId.of(object), Labels.name(object.name()), object.parent().name(), object.kind());
    }
  }

  /**
   * Reads the relation that has an id, or else the first. A stream is read without being consumed.
   */
  static Contents read(Moment moment, String wanted) {
    try (ConnectedAccount copy = moment.connect()) {
      return read(copy.session(), wanted);
    } catch (DeploymentException | InputException refusal) {
      return new Contents(List.of(), Optional.empty(), Optional.empty(), Sandbox.describe(refusal));
    }
  }

  /** With only the rows that match what was typed in a filter. */
  Contents filtered(String filter) {
    return rows.filter(_ -> !filter.isBlank())
        .map(all -> all.matching(filter))
        .map(some ->
            new Contents(
                relations,
                chosen,
                Optional.of(some),
                String.format(Locale.ROOT, "%,d of %s", some.rows().size(), note)))
        .orElse(this);
  }

  private static Contents read(Session session, String wanted) {
    List<CatalogObject> objects =
        Stream.of(
                ObjectKind.TABLE,
                ObjectKind.STREAM,
                ObjectKind.VIEW,
                ObjectKind.DYNAMIC_TABLE,
                ObjectKind.EXTERNAL_TABLE,
                ObjectKind.MATERIALIZED_VIEW)
            .flatMap(kind -> session.catalog().live(kind).stream())
            .sorted(Comparator.comparing(CatalogObject::fullName))
            .toList();
    if (objects.isEmpty()) {
      return new Contents(
          List.of(),
          Optional.empty(),
          Optional.empty(),
          "The rows of tables and streams show here. Add a table to the canvas.");
    }
    List<Listed> all = objects.stream().map(Listed::of).toList();
    int index = Math.max(0, all.stream().map(Listed::id).toList().indexOf(wanted));
    Listed chosen = all.get(index);
    try {
      Result result = session.clock().drive(() -> session.read(objects.get(index)));
      String count =
          Widgets.count(
              result.rows().size(), chosen.kind() == ObjectKind.STREAM ? "pending row" : "row");
      return new Contents(
          all, Optional.of(chosen), Optional.of(Grid.of(result, session.zone())), count);
    } catch (SqlException error) {
      return new Contents(all, Optional.of(chosen), Optional.empty(), error.getMessage());
    }
  }
}
