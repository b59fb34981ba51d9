package dev.freshet.remote.state;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.FormerNames;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the definitions in some schemas of an account. It runs only SHOW, DESCRIBE and SELECT. */
public final class AccountReader {
  private static final List<ObjectKind> KINDS =
      List.of(
          ObjectKind.TAG,
          ObjectKind.SEQUENCE,
          ObjectKind.FILE_FORMAT,
          ObjectKind.STAGE,
          ObjectKind.TABLE,
          ObjectKind.EXTERNAL_TABLE,
          ObjectKind.VIEW,
          ObjectKind.MATERIALIZED_VIEW,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.FUNCTION,
          ObjectKind.PROCEDURE,
          ObjectKind.STREAM,
          ObjectKind.PIPE,
          ObjectKind.TASK,
          ObjectKind.TASK_GRAPH,
          ObjectKind.ALERT);

  private static final int DEFINITIONS_AT_ONCE = 40;

  private final AccountSession account;
  private final List<AccountState.Gap> gaps = new ArrayList<>();
  private final Listings listings;

  AccountReader(AccountSession account, int pageSize) {
    this.account = account;
    this.listings = new Listings(account, gaps, pageSize);
  }

  public static AccountState read(AccountSession account, Collection<ObjectId> schemas) {
    return new AccountReader(account, Listings.MOST_ROWS).read(schemas, List.of());
  }

  /** The schemas that a design has objects in, and its objects outside schemas. */
  public static AccountState readFor(AccountSession account, Design design) {
    List<DesignObject> objects = new DeployableDesign(design).objects();
    Set<ObjectId> schemas = new LinkedHashSet<>();
    for (DesignObject object : objects) {
      Stream.concat(Stream.of(object.id()), FormerNames.of(design).of(object).stream())
          .flatMap(
              id -> object.kind() == ObjectKind.SCHEMA ? Stream.of(id) : id.container().stream())
          .forEach(schemas::add);
    }
    return new AccountReader(account, Listings.MOST_ROWS)
        .read(schemas, objects.stream().filter(object -> !object.kind().livesInSchema()).toList());
  }

  /** The same, and the streams of all other schemas too, which a migration can break. */
  public static AccountState readForMigration(AccountSession account, Design design) {
    AccountState state = readFor(account, design);
    List<AccountState.Gap> gaps = new ArrayList<>(state.gaps());
    List<LiveObject> streams = new Listings(account, gaps, Listings.MOST_ROWS).allStreams();
    return new AccountState(
        state.identity(), state.seesAll(), state.objects(), streams, List.copyOf(gaps));
  }

  AccountState read(Collection<ObjectId> schemas, List<DesignObject> outside) {
    List<LiveObject> containers =
        new ArrayList<>(listings.of(ObjectKind.DATABASE, Listings.WHOLE_ACCOUNT));
    for (LiveObject database : List.copyOf(containers)) {
      if (schemas.stream().anyMatch(schema -> schema.isWithin(database.id()))) {
        containers.addAll(listings.of(ObjectKind.SCHEMA, database.id()));
      }
    }
    containers.removeIf(container ->
        schemas.stream().noneMatch(schema -> schema.isWithin(container.id()))
            && outside.stream().noneMatch(object -> object.id().equals(container.id())));
    List<LiveObject> objects = new ArrayList<>(containers);
    for (LiveObject schema : containers) {
      if (schema.kind() == ObjectKind.SCHEMA) {
        objects.addAll(
            withDefinitions(
                KINDS.stream().flatMap(kind -> listings.of(kind, schema.id()).stream()).toList()));
      }
    }
    outside.stream()
        .map(DesignObject::kind)
        .distinct()
        .filter(kind -> kind != ObjectKind.DATABASE && kind != ObjectKind.SCHEMA)
        .flatMap(kind -> listings.of(kind, Listings.WHOLE_ACCOUNT).stream())
        .filter(found -> outside.stream().anyMatch(object -> object.id().equals(found.id())))
        .forEach(objects::add);
    return new AccountState(account.identity(), seesAll(), objects, List.of(), List.copyOf(gaps));
  }

  /** These roles may manage grants, and so are shown every object. */
  private boolean seesAll() {
    return account
        .attempt(
            "SELECT IS_ROLE_IN_SESSION('ACCOUNTADMIN') OR IS_ROLE_IN_SESSION('SECURITYADMIN')",
            _ -> {})
        .filter(rows -> rows.getFirst().values().getFirst().equalsIgnoreCase("true"))
        .isPresent();
  }

  private List<LiveObject> withDefinitions(List<LiveObject> listed) {
    Map<Boolean, List<LiveObject>> isStage =
        listed.stream().collect(partitioningBy(object -> object.kind() == ObjectKind.STAGE));
    List<LiveObject> read = new ArrayList<>();
    requireNonNull(isStage.get(true))
        .forEach(stage -> read.add(stage.withSql(StageDefinition.of(stage, account))));
    Lists.partition(requireNonNull(isStage.get(false)), DEFINITIONS_AT_ONCE)
        .forEach(some -> read.addAll(definitionsOf(some)));
    read.replaceAll(
        object -> object.kind() == ObjectKind.PIPE ? withExecutionState(object) : object);
    return read;
  }

  /** The listing of pipes does not say which are paused. */
  private LiveObject withExecutionState(LiveObject pipe) {
    String query =
        "SELECT PARSE_JSON(SYSTEM$PIPE_STATUS(%s)):executionState::STRING"
            .formatted(Identifiers.literal(pipe.id().toString()));
    return account
        .attempt(query, _ -> {})
        .map(rows -> pipe.withExecutionState(rows.getFirst().values().getFirst()))
        .orElse(pipe);
  }

  /** One object that is refused fails the whole query, so then each is asked for alone. */
  private List<LiveObject> definitionsOf(List<LiveObject> objects) {
    LiveObject first = objects.getFirst();
    String query =
        IntStream.range(0, objects.size())
            .mapToObj(i -> getDdl(objects.get(i)) + " AS d" + i)
            .collect(joining(", ", "SELECT ", ""));
    Consumer<String> gap =
        why ->
            gaps.add(
                new AccountState.Gap(
                    first.id(),
                    first.kind(),
                    "The definition of the " + first.describe() + " could not be read. " + why));
    return account
        .attempt(query, objects.size() == 1 ? gap : _ -> {})
        .map(rows ->
            Streams.zip(objects.stream(), rows.getFirst().values().stream(), LiveObject::withSql)
                .toList())
        .orElseGet(() ->
            objects.size() == 1
                ? objects
                : objects.stream()
                    .flatMap(object -> definitionsOf(List.of(object)).stream())
                    .toList());
  }

  private static String getDdl(LiveObject object) {
    ObjectKind kind =
        switch (object.kind()) {
          case EXTERNAL_TABLE -> ObjectKind.TABLE;
          case MATERIALIZED_VIEW -> ObjectKind.VIEW;
          default -> object.kind();
        };
    return "GET_DDL('%s', %s, TRUE)"
        .formatted(
            kind.keyword().replace(' ', '_'),
            Identifiers.literal(object.id() + object.argumentTypes()));
  }
}
