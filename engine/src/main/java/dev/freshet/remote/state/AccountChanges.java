package dev.freshet.remote.state;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.Reference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What became of an account's definitions and states between two readings. */
public final class AccountChanges {
  private final Map<String, LiveObject> before;
  private final Map<String, LiveObject> now;
  private final AccountState latest;

  public AccountChanges(AccountState earlier, AccountState latest) {
    this.before = byName(earlier);
    this.now = byName(latest);
    this.latest = latest;
  }

  private static Map<String, LiveObject> byName(AccountState state) {
    return state.objects().stream()
        .collect(
            toMap(LiveObject::describe, object -> object, (first, _) -> first, LinkedHashMap::new));
  }

  /** As they were. Those that are gone are among them. */
  public List<LiveObject> redefined() {
    return before.values().stream()
        .filter(old ->
            Optional.ofNullable(now.get(old.describe()))
                .filter(same -> same.sql().equals(old.sql()))
                .isEmpty())
        .toList();
  }

  public List<LiveObject> added() {
    return now.values().stream().filter(object -> !before.containsKey(object.describe())).toList();
  }

  /** Those that were started and are suspended, or the other way round, as they are now. */
  public List<LiveObject> switched() {
    return now.values().stream()
        .filter(object ->
            object.hasState()
                && Optional.ofNullable(before.get(object.describe()))
                    .filter(old -> old.isStarted() != object.isStarted())
                    .isPresent())
        .toList();
  }

  /** What the added objects name. */
  public Set<ObjectId> usedByAdded() {
    Design design =
        new AccountDesign(new AccountState(latest.identity(), false, added(), List.of(), List.of()))
            .design();
    return design.objects().stream()
        .flatMap(object -> design.references(object.id()).stream())
        .map(Reference::target)
        .collect(toSet());
  }

  public boolean isEmpty() {
    return redefined().isEmpty() && added().isEmpty() && switched().isEmpty();
  }
}
