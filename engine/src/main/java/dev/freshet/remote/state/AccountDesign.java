package dev.freshet.remote.state;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.script.Spelling;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An account's objects, read as a design so that they can be compared with one. */
final class AccountDesign {
  private final Design design;
  private final Map<DesignObject, LiveObject> sources = new LinkedHashMap<>();
  private final Map<List<Object>, DesignObject> byIdentity = new HashMap<>();
  private final Map<ObjectId, String> unreadable = new HashMap<>();

  /** Each has a file of its own, so that one which cannot be parsed hides no other. */
  AccountDesign(AccountState state) {
    Map<String, LiveObject> byFile = new LinkedHashMap<>();
    state.objects().stream()
        .filter(object -> !object.sql().isEmpty())
        .forEach(object -> byFile.put("pipeline/" + byFile.size() + ".sql", object));
    design = Design.of(Snapshot.of(Maps.transformValues(byFile, LiveObject::script)), null);
    for (DesignObject object : design.objects()) {
      if (!object.broken()) {
        sources.put(object, requireNonNull(byFile.remove(object.file())));
        byIdentity.put(identityOf(object, object.id()), object);
      }
    }
    byFile.forEach((file, object) ->
        unreadable.put(
            object.id(),
            "Freshet cannot read the account's definition of the "
                + object.describe()
                + ". "
                + design.problems().stream()
                    .filter(problem -> problem.span().source().name().equals(file))
                    .findFirst()
                    .map(problem -> Words.sentence(problem.message()))
                    .orElse("")));
  }

  private static List<Object> identityOf(DesignObject object, ObjectId id) {
    return List.of(id.family(), id.parts(), Spelling.signature(object));
  }

  Design design() {
    return design;
  }

  Set<DesignObject> objects() {
    return sources.keySet();
  }

  LiveObject sourceOf(DesignObject object) {
    return requireNonNull(sources.get(object));
  }

  /** What the account has under a name, with the signature of another design's object. */
  Optional<DesignObject> find(DesignObject like, ObjectId id) {
    return Optional.ofNullable(byIdentity.get(identityOf(like, id)));
  }

  Optional<String> whyUnreadable(ObjectId id) {
    return Optional.ofNullable(unreadable.get(id));
  }
}
