package dev.freshet.remote.state;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.export.migration.Bystander;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.sql.tree.ObjectKind;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds other people's streams on a design's objects, and their tasks and pipes that write there.
 */
final class Bystanders {
  private final AccountState state;
  private final Design account;
  private final DeployableDesign live;

  /** {@code live} has all that the migration looks after by itself. */
  Bystanders(Drift drift, Design live) {
    this.state = drift.state();
    this.account = drift.account().design();
    this.live = new DeployableDesign(live);
  }

  List<Bystander> all() {
    return Stream.concat(
            state.streams().stream()
                .filter(stream -> !live.has(stream.id()) && !stream.isStale())
                .map(this::ofStream),
            state.objects().stream()
                .filter(object -> object.isStarted() || object.kind() == ObjectKind.PIPE)
                .filter(object -> !live.has(object.id()) && account.find(object.id()).isPresent())
                .map(this::ofWriter))
        .filter(bystander -> !bystander.needs().isEmpty())
        .toList();
  }

  private Bystander ofStream(LiveObject stream) {
    Set<ObjectId> source = named(stream.shown().text("table_name"));
    Set<ObjectId> tables = named(stream.shown().text("base_tables"));
    Set<ObjectId> needs = new HashSet<>(Sets.union(source, tables));
    if (!source.isEmpty()) {
      needs.addAll(live.needs(source));
      needs.removeIf(id -> id.family() != ObjectKind.TABLE && !source.contains(id));
    } else {
      // It is on a view that was not read, and which may go through any view of those tables.
      live.objects(ObjectKind.VIEW).stream()
          .map(DesignObject::id)
          .filter(view -> !Collections.disjoint(live.needs(List.of(view)), tables))
          .forEach(needs::add);
    }
    return new Bystander(
        needs,
        "the "
            + stream.describe()
            + (source.isEmpty() ? " may break and lose" : " breaks and loses")
            + " what is pending in it");
  }

  private Bystander ofWriter(LiveObject writer) {
    return new Bystander(
        Set.copyOf(account.beyond(writer.id(), Edge.Kind.WRITE)),
        "what the " + writer.describe() + " writes there meanwhile is lost");
  }

  /** A listing parts names by commas, and does not always quote them. */
  private Set<ObjectId> named(String listed) {
    String names = "," + bare(listed) + ",";
    return live.objects().stream()
        .map(DesignObject::id)
        .filter(id -> id.family() == ObjectKind.TABLE || id.family() == ObjectKind.STAGE)
        .filter(id -> names.contains("," + bare(id.toString()) + ","))
        .collect(toSet());
  }

  private static String bare(String names) {
    return names.replace("\"", "").replace(", ", ",");
  }
}
