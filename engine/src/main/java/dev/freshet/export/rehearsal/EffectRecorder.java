package dev.freshet.export.rehearsal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.account.Account;
import dev.freshet.account.session.Session;
import dev.freshet.account.session.StatementInterceptor;
import dev.freshet.catalog.Activation;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.GraphDefinition;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.ObjectState;
import dev.freshet.catalog.TaskDefinition;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.Analyzer;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.run.Result;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import dev.freshet.sql.tree.Location;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Notes what each statement of a script acts on. What a procedure of the design does counts for the
 * statement that calls it.
 */
final class EffectRecorder implements StatementInterceptor {
  private final Account account;
  private final @Nullable Span omitted;
  private final Pauses pauses;
  private final SequencedMap<Span, Effect> effects = new LinkedHashMap<>();
  private final Map<Long, ObjectState> states = new HashMap<>();
  private final Map<Long, ObjectId> names = new HashMap<>();
  private final List<ObjectState> changes = new ArrayList<>();
  private @Nullable ReleaseScript script;
  private @Nullable Session session;
  private @Nullable Effect current;

  /** How many procedures are running. */
  private int calls;

  /** The statement at {@code omitted} is passed over, to see what happens without it. */
  EffectRecorder(Account account, RunWatcher journal, @Nullable Span omitted) {
    this.account = account;
    this.omitted = omitted;
    this.pauses = new Pauses(account);
    for (CatalogObject object : account.catalog().everything()) {
      states.put(object.id(), object.state());
      names.put(object.id(), ObjectId.of(object));
    }
    journal.tell(changes::add);
  }

  void follow(ReleaseScript next, Session own) {
    script = next;
    session = own;
  }

  Pauses pauses() {
    return pauses;
  }

  /** In the order in which the statements first ran. */
  List<Effect> effects() {
    return List.copyOf(effects.values());
  }

  @Override
  public Result run(Statement statement, Session runner, Supplier<Result> proceed) {
    if (runner != session) {
      return proceed.get();
    }
    Effect outer = current;
    Span place = requireNonNull(script).placeOf(statement).orElse(null);
    if (place != null && place.equals(omitted)) {
      return Result.success();
    }
    Effect effect =
        place == null ? requireNonNull(outer) : effects.computeIfAbsent(place, Effect::new);
    pauses.starting(statement);
    int depth = calls;
    calls += statement instanceof Command.Call ? 1 : 0;
    current = effect;
    try {
      return watched(statement, runner, proceed, effect);
    } finally {
      current = outer;
      calls = depth;
    }
  }

  private Result watched(
      Statement statement, Session runner, Supplier<Result> proceed, Effect effect) {
    Analysis analysis = analysisOf(statement, runner);
    long began = account.clock().now();
    takeChanges(null);
    Result result = proceed.get();
    // While time passes, it is the pipeline that changes things.
    takeChanges(account.clock().now() == began ? effect : null);
    if (statement instanceof Command.OnFiles files
        && (files.verb() == Command.FileVerb.PUT || files.verb() == Command.FileVerb.REMOVE)) {
      ObjectKind kind =
          files.stage().kind() == Location.Kind.TABLE ? ObjectKind.TABLE : ObjectKind.STAGE;
      Optional.ofNullable(files.stage().name())
          .ifPresent(stage -> effect.written().add(ObjectId.of(runner.object(kind, stage))));
    }
    analysis.reads().stream()
        .map(Analysis.Read::object)
        .filter(read -> read.kind() == ObjectKind.STREAM)
        .forEach(effect.consumed()::add);
    for (Analysis.Write write : analysis.writes()) {
      analysis.targets().stream()
          .filter(table -> !table.isTemporary() && ObjectId.of(table).equals(write.target()))
          .forEach(table -> {
            if (statement instanceof Dml.Truncate
                || statement instanceof Dml.Load
                || write.action() == Analysis.Action.DELETE
                || changedRows(result)) {
              effect.written().add(write.target());
            }
            if (write.action() != Analysis.Action.INSERT) {
              effect.aimedAt().add(table);
            }
            if ((calls == 0 || requireNonNull(script).placeOf(statement).isPresent())
                && findsRows(statement, analysis)
                && !changedRows(result)) {
              effect.missed().add(write.target());
            }
          });
    }
    return result;
  }

  /** Whether it is there only to delete or update the rows that match a condition. */
  private static boolean findsRows(Statement statement, Analysis analysis) {
    return (statement instanceof Dml.Delete
            || statement instanceof Dml.Update
            || statement instanceof Dml.Merge)
        && analysis.writes().stream().noneMatch(write -> write.action() == Analysis.Action.INSERT);
  }

  private static boolean changedRows(Result result) {
    return result.rows().stream()
        .flatMap(Arrays::stream)
        .anyMatch(count -> !Objects.equals(count, 0L));
  }

  private static Analysis analysisOf(Statement statement, Session runner) {
    return switch (statement) {
      case Dml dml -> Analyzer.of(dml, runner);
      case Create.Table table
          when table.query() != null && table.header().kind() == ObjectKind.TABLE ->
          Analyzer.of(table.query(), runner);
      default -> Analysis.empty();
    };
  }

  private void takeChanges(@Nullable Effect effect) {
    for (ObjectState now : changes) {
      ObjectId name = ObjectId.of(account.catalog().get(now.id()));
      ObjectState before = states.put(now.id(), now);
      ObjectId earlier = requireNonNullElse(names.put(now.id(), name), name);
      if (effect == null) {
        continue;
      }
      if (before == null || !essenceOf(before).equals(essenceOf(now))) {
        effect.altered().addAll(List.of(earlier, name));
      } else if ((now.definition() instanceof TaskDefinition
              || now.definition() instanceof GraphDefinition)
          && !before.definition().equals(now.definition())) {
        effect.switched().add(name);
      }
    }
    changes.clear();
  }

  /** A state without its comment, and without whether a task is started. */
  private static ObjectState essenceOf(ObjectState state) {
    Map<String, String> properties = new HashMap<>(state.properties());
    properties.remove("COMMENT");
    return state
        .withProperties(properties)
        .withDefinition(
            switch (state.definition()) {
              case TaskDefinition task -> task.withActivation(Activation.NEW).withVersion(null);
              case GraphDefinition graph -> graph.withState(Activation.NEW, graph.committed());
              default -> state.definition();
            });
  }
}
