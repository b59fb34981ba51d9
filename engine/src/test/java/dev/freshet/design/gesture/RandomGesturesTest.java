package dev.freshet.design.gesture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Edge;
import dev.freshet.design.Snapshot;
import dev.freshet.design.analysis.DesignColumns;
import dev.freshet.design.gesture.text.GestureResult;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RandomGesturesTest {
  private static final String UNTIDY =
      """
      /* it's a header; with a semicolon */ create table {{ area }}_raw(id int,note string);;
      create  or replace
      \tstream "Changes" /* on what? */ on table {{area}}_raw; // café
      CREATE TASK first_one WAREHOUSE='WH',SCHEDULE='1 M' , comment='as; after'
        when(system$stream_has_data('"Changes"'))as insert into kept select id from "Changes";
      create table kept (
        id int -- the key
      );create task second_one after
        -- its parent
        first_one as BEGIN DELETE FROM kept WHERE kept.id < 0; END;
      create task third_one after first_one,second_one
      as
      \tselect 1 -- nothing yet\
      """;
  private static final List<ObjectKind> KINDS =
      List.of(
          ObjectKind.TABLE, ObjectKind.STREAM, ObjectKind.TASK, ObjectKind.TASK, ObjectKind.VIEW);

  /** A gesture, and what must hold of the design if it is allowed. */
  private record Move(GestureResult outcome, Consumer<Design> intended) {}

  @Property(tries = 20, seed = "1", shrinking = ShrinkingMode.OFF)
  void theTextParsesToTheIntendedGraphAndUndoRestoresEveryByte(@ForAll long seed)
      throws IOException {
    Path folder = Files.createTempDirectory("freshet");
    try {
      play(folder, new Random(seed));
    } finally {
      try (Stream<Path> paths = Files.walk(folder)) {
        for (Path path : paths.toList().reversed()) {
          Files.delete(path);
        }
      }
    }
  }

  private static void play(Path folder, Random random) throws IOException {
    byte[] original =
        (Character.toString(0xFEFF) + UNTIDY.replace("\n", "\r\n"))
            .getBytes(StandardCharsets.UTF_8);
    Path file = Files.createDirectory(folder.resolve("pipeline")).resolve("main.sql");
    Files.write(file, original);
    Files.writeString(folder.resolve(Snapshot.SETTINGS), "variables: {area: north}");
    Workspace workspace = Workspace.open(folder);

    Deque<Snapshot> earlier = new ArrayDeque<>();
    for (int i = 0; i < 60 && !workspace.design().objects().isEmpty(); i++) {
      Move move = choose(workspace.design(), random, i);
      if (move.outcome() instanceof GestureResult.Allowed allowed) {
        Snapshot before = workspace.snapshot();
        workspace.perform(allowed.label(), allowed.edits());
        if (!workspace.snapshot().equals(before)) {
          earlier.push(before);
        }
        Design afresh = Design.of(workspace.snapshot(), null);
        assertThat(afresh.blockers()).as(allowed.label()).isEmpty();
        assertThat(allowed.result().edges()).as(allowed.label()).isEqualTo(afresh.edges());
        assertThat(afresh)
            .as("%s in%n%s", allowed.label(), workspace.text(Snapshot.MAIN_FILE))
            .satisfies(move.intended());
      } else {
        assertThat(((GestureResult.Refused) move.outcome()).reason())
            .as(workspace.text(Snapshot.MAIN_FILE))
            .doesNotContain("syntax error");
      }
    }
    workspace.save();
    assertThat(Files.readString(file)).contains("it's a header", "// café");
    assertThat(earlier).as("the gestures that were allowed").isNotEmpty();
    while (workspace.undoLabel().isPresent()) {
      workspace.undo();
      assertThat(workspace.snapshot()).isEqualTo(earlier.pop());
    }
    workspace.save();
    assertThat(file).hasBinaryContent(original);
  }

  private static Move choose(Design before, Random random, int turn) {
    Gestures gestures = new Gestures(before);
    ObjectId one = pick(before.objects(), random).id();
    int count = before.objects().size();
    if (!order(before).isEmpty() && random.nextInt(3) == 0) {
      return rewire(before, random);
    }
    return switch (random.nextInt(before.edges().isEmpty() ? 10 : 12)) {
      case 0, 1 ->
          new Move(
              gestures.add(pick(KINDS, random)),
              after -> {
                assertThat(after.objects()).hasSize(count + 1);
                assertThat(after.edges()).isEqualTo(before.edges());
              });
      case 2 ->
          new Move(
              gestures.delete(List.of(one)),
              after -> {
                assertThat(after.objects())
                    .hasSize(count - 1)
                    .noneMatch(object -> object.id().equals(one));
                assertThat(order(after))
                    .containsExactlyElementsOf(
                        order(before).stream()
                            .filter(e -> !e.from().equals(one) && !e.to().equals(one))
                            .toList());
              });
      case 3 -> {
        ObjectId renamed = one.named("Name " + turn);
        UnaryOperator<ObjectId> map = id -> id.equals(one) ? renamed : id;
        yield new Move(
            gestures.rename(one, "\"Name " + turn + "\""),
            after ->
                assertThat(after.edges())
                    .map(e -> new Edge(e.from(), e.to(), e.kind()))
                    .containsExactlyElementsOf(
                        before.edges().stream()
                            .map(e -> new Edge(map.apply(e.from()), map.apply(e.to()), e.kind()))
                            .toList()));
      }
      case 4 ->
          new Move(
              gestures.setProperty(one, "COMMENT", Identifiers.literal("it's " + turn)),
              after -> {
                assertThat(after.find(one).orElseThrow().property("COMMENT"))
                    .contains("it's " + turn);
                assertThat(after.edges()).isEqualTo(before.edges());
              });
      case 5 ->
          new Move(
              gestures.paste(gestures.copy(List.of(one))),
              after -> assertThat(after.objects()).hasSize(count + 1));
      case 6 ->
          new Move(
              gestures.addColumn(one, "extra_" + turn, "NUMBER(5, 1)"),
              after -> {
                assertThat(DesignColumns.of(after, one))
                    .anyMatch(c -> c.name().equals("EXTRA_" + turn));
                assertThat(order(after)).isEqualTo(order(before));
              });
      case 10, 11 -> {
        Edge edge = pick(before.edges(), random);
        yield new Move(
            gestures.disconnect(edge),
            after -> {
              assertThat(after.edges()).doesNotContain(edge);
              assertThat(order(after))
                  .containsExactlyElementsOf(
                      order(before).stream().filter(e -> !e.equals(edge)).toList());
            });
      }
      default -> {
        List<ObjectId> legal =
            before.objects().stream()
                .map(DesignObject::id)
                .filter(id -> gestures.whyNotConnect(one, id).isEmpty())
                .toList();
        ObjectId other = legal.isEmpty() ? one : pick(legal, random);
        yield new Move(
            gestures.connect(one, other),
            after -> {
              assertThat(after.graph().containsEdge(one, other)).isTrue();
              assertThat(order(after)).containsAll(order(before));
            });
      }
    };
  }

  /**
   * A gesture on the links between tasks, each of which leaves exactly the links that it should.
   */
  private static Move rewire(Design before, Random random) {
    Gestures gestures = new Gestures(before);
    Edge edge = pick(order(before), random);
    ObjectId task = pick(before.objects(ObjectKind.TASK), random).id();
    Set<Edge> wanted = new HashSet<>(order(before));
    GestureResult outcome =
        switch (random.nextInt(4)) {
          case 0 -> {
            wanted.remove(edge);
            wanted.add(new Edge(edge.from(), task, Edge.Kind.AFTER));
            wanted.add(new Edge(task, edge.to(), Edge.Kind.AFTER));
            yield gestures.splice(edge, task);
          }
          case 1 -> {
            wanted.remove(edge);
            wanted.add(new Edge(edge.from(), task, edge.kind()));
            yield gestures.reconnect(edge, edge.from(), task);
          }
          case 2 -> {
            ObjectId root = before.graphOf(edge.from()).orElseThrow().root();
            wanted.add(new Edge(root, task, Edge.Kind.FINALIZER));
            yield gestures.setFinalizer(edge.from(), task);
          }
          default -> {
            wanted.removeIf(link -> link.from().equals(task) || link.to().equals(task));
            for (ObjectId parent : before.before(task, Edge.Kind.AFTER)) {
              before
                  .beyond(task, Edge.Kind.AFTER)
                  .forEach(child -> wanted.add(new Edge(parent, child, Edge.Kind.AFTER)));
            }
            List<ObjectId> heirs = before.beyond(task, Edge.Kind.AFTER);
            if (heirs.size() == 1 && before.before(heirs.getFirst(), Edge.Kind.AFTER).size() == 1) {
              before
                  .beyond(task, Edge.Kind.FINALIZER)
                  .forEach(
                      last -> wanted.add(new Edge(heirs.getFirst(), last, Edge.Kind.FINALIZER)));
            }
            yield gestures.deleteAndRejoin(List.of(task));
          }
        };
    return new Move(outcome, after -> assertThat(order(after)).hasSameElementsAs(wanted));
  }

  private static List<Edge> order(Design design) {
    return design.edges().stream().filter(Edge::ordersTasks).toList();
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
