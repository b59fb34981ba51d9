package dev.freshet.export.rehearsal;

import dev.freshet.account.Account;
import dev.freshet.account.session.Pace;
import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Definition;
import dev.freshet.catalog.NameContext;
import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Words;
import dev.freshet.query.Analyzer;
import dev.freshet.sql.tree.ObjectKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The views of an account that no longer compile, each with the reason. */
record UnreadableViews(Map<ObjectId, String> errors) {
  static UnreadableViews of(Account account) {
    Map<ObjectId, String> errors = new LinkedHashMap<>();
    for (CatalogObject view : account.catalog().live(ObjectKind.VIEW)) {
      if (view.definition() instanceof Definition.View && !view.isTemporary()) {
        ObjectId id = ObjectId.of(view);
        var context = new NameContext(id.parts().getFirst(), id.parts().get(1), view.owner(), 0);
        try (Session session = account.connect(Pace.INSTANT, context, "rehearsal")) {
          Analyzer.of(view, session).errors().stream()
              .filter(error -> error.kind() != SqlException.Kind.UNSUPPORTED)
              .findFirst()
              .ifPresent(error -> errors.put(id, Words.sentence(error.getMessage())));
        }
      }
    }
    return new UnreadableViews(errors);
  }

  List<ScriptHarm> brokenSince(UnreadableViews earlier) {
    return errors.entrySet().stream()
        .filter(view -> !earlier.errors.containsKey(view.getKey()))
        .map(view ->
            ScriptHarm.to(
                view.getKey(),
                ScriptHarm.Kind.BROKEN_VIEW,
                "It can no longer be read: " + view.getValue()))
        .toList();
  }
}
