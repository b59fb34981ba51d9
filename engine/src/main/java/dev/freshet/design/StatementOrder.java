package dev.freshet.design;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment.Step;
import dev.freshet.sql.ForeignCreate;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.BreadthFirstIterator;

/**
 * Orders the statements that define no object, such as grants, so that they have their intended
 * effect. The most important ordering constraints are added first, since one that would create a
 * cycle is dropped.
 */
final class StatementOrder {
  private final Design design;
  private final List<Step> steps;
  private final BiConsumer<Integer, Integer> link;
  private final List<Integer> objects;
  private final List<Integer> extras;
  private final Map<Integer, List<ObjectId>> named = new HashMap<>();
  private final Map<Integer, Set<String>> words = new HashMap<>();

  /** Each step's statement, in which a grant to a share or a database role is one to a role. */
  private final List<Statement> statements;

  /** The statements that are not run as soon as their objects exist. */
  private final Set<Integer> late = new TreeSet<>();

  /** {@code link} puts one step before another, each given by its index. */
  StatementOrder(Design design, List<Step> steps, BiConsumer<Integer, Integer> link) {
    this.design = design;
    this.steps = steps;
    this.link = link;
    statements =
        steps.stream()
            .map(Step::statement)
            .map(each -> Parser.grantIn(each).map(Statement.class::cast).orElse(each))
            .toList();
    objects = where(step -> step.object() != null && !step.object().standIn());
    extras = where(step -> step.object() == null && !step.implied());
  }

  /**
   * Whether a statement must run as late as possible, because it covers other objects or takes away
   * something that they use.
   */
  static boolean waitsForAll(Statement statement) {
    return switch (statement) {
      case Ddl.Grant grant ->
          grant.reach() == Ddl.Reach.ALL
              || (grant.reach() == Ddl.Reach.ONE && !Deployment.commutes(grant));
      case Ddl.GrantRole grant -> grant.revoke();
      case Ddl.Alter alter -> alter.alterations().getFirst() instanceof Alteration.Suspend;
      default -> true;
    };
  }

  void apply() {
    // What is not simulated may depend on anything of that sort before it.
    List<Integer> unsupported = where(step -> step.statement() instanceof Statement.Unsupported);
    for (int i = 1; i < unsupported.size(); i++) {
      link.accept(unsupported.get(i - 1), unsupported.get(i));
    }
    extras.forEach(this::followEarlierOnes);
    for (int extra : extras) {
      switch (statements.get(extra)) {
        case Ddl.Grant grant when grant.reach() != Ddl.Reach.ONE -> placeAmongCovered(extra, grant);
        case Statement.Unsupported other -> placeByNames(extra, other);
        // It may name a policy or a tag, which its syntax tree does not show.
        case Ddl.Alter _ -> followMentioned(extra);
        default -> {}
      }
    }
    late.forEach(this::precedeItsUsers);
  }

  /** Statements about one thing keep the order of the files and their lines. */
  private void followEarlierOnes(int extra) {
    Statement statement = statements.get(extra);
    if (waitsForAll(steps.get(extra).statement())) {
      late.add(extra);
    }
    for (int earlier : extras.subList(0, extras.indexOf(extra))) {
      if (!(Deployment.commutes(statement) && Deployment.commutes(statements.get(earlier)))
          && overlap(earlier, extra)) {
        link.accept(earlier, extra);
        if (late.contains(earlier)) {
          late.add(extra);
        }
      }
    }
  }

  private boolean overlap(int one, int other) {
    Statement first = statements.get(one);
    Statement second = statements.get(other);
    if (first instanceof Statement.Unsupported || second instanceof Statement.Unsupported) {
      return false;
    } else if ((isBulk(first) && second instanceof Ddl.Alter)
        || (isBulk(second) && first instanceof Ddl.Alter)) {
      // Only a change of owner matters to an ALTER, and that comes last anyway.
      return false;
    } else if (isBulk(first) && isBulk(second)) {
      return ((Ddl.Grant) first).kind() == ((Ddl.Grant) second).kind()
          && (subject(one).isWithin(subject(other)) || subject(other).isWithin(subject(one)));
    }
    return isBulk(first)
        ? covers(one, subject(other))
        : isBulk(second) ? covers(other, subject(one)) : subject(one).equals(subject(other));
  }

  private static boolean isBulk(Statement statement) {
    return statement instanceof Ddl.Grant grant && grant.reach() != Ddl.Reach.ONE;
  }

  /** What a statement grants or alters, or for ALL and FUTURE the schema or the database. */
  private ObjectId subject(int extra) {
    return switch (statements.get(extra)) {
      case Ddl.Grant grant -> steps.get(extra).scope().resolve(grant.target());
      case Ddl.Alter alter -> steps.get(extra).scope().resolve(alter.target());
      default -> namedBy(extra).getFirst();
    };
  }

  private boolean covers(int bulk, ObjectId id) {
    ObjectKind kind = ((Ddl.Grant) statements.get(bulk)).kind();
    return design.find(id).map(object -> object.kind() == kind).orElse(id.family() == kind)
        && id.isWithin(subject(bulk));
  }

  /** ALL comes after the objects that it covers, and FUTURE before them. */
  private void placeAmongCovered(int extra, Ddl.Grant grant) {
    List<ObjectId> older = ImportNotes.of(design).madeBefore(steps.get(extra).statement());
    for (int index : where(step -> step.object() != null && covers(extra, step.object().id()))) {
      Step step = steps.get(index);
      if (grant.reach() == Ddl.Reach.FUTURE
          && !older.contains(requireNonNull(step.object()).id())) {
        link.accept(extra, index);
      } else if (!step.scope().role().equals(grant.role().last())) {
        link.accept(index, extra);
      }
    }
  }

  /** A CREATE that has no syntax tree follows what it mentions, and precedes what mentions it. */
  private void placeByNames(int extra, Statement.Unsupported statement) {
    ForeignCreate.of(statement)
        .ifPresent(create -> {
          followMentioned(extra);
          Stream.concat(objects.stream(), extras.stream())
              .filter(user -> wordsOf(user).contains(create.name().last()))
              .forEach(user -> link.accept(extra, user));
        });
  }

  private void followMentioned(int extra) {
    objects.stream()
        .filter(
            needed -> wordsOf(extra).contains(requireNonNull(steps.get(needed).object()).name()))
        .forEach(needed -> link.accept(needed, extra));
  }

  private Set<String> wordsOf(int index) {
    return words.computeIfAbsent(
        index,
        _ ->
            Lexer.tokens(statements.get(index).span()).stream()
                .filter(token -> token.isName() || token.isString())
                .map(token ->
                    token.isString() ? token.text().toUpperCase(Locale.ROOT) : token.text())
                .collect(toSet()));
  }

  /** Puts each grant before the statements in which its role needs it. */
  private void precedeItsUsers(int extra) {
    Step given = steps.get(extra);
    String grantee =
        switch (given.statement()) {
          case Ddl.Grant grant when !grant.revoke() -> grant.role().last();
          case Ddl.GrantRole grant when !grant.revoke() -> grant.grantee().last();
          default -> null;
        };
    if (grantee != null) {
      Set<String> holders = holdersOf(grantee);
      holders.remove(given.scope().role());
      holders.add(grantee);
      where(step ->
              !step.implied()
                  && (grantee.equals("PUBLIC")
                      ? !step.scope().role().equals(given.scope().role())
                      : holders.contains(step.scope().role())))
          .stream()
          .filter(user -> mayNeed(user, extra))
          .forEach(user -> link.accept(extra, user));
    }
  }

  /** A role, and those that the design grants it to, however indirectly. */
  private Set<String> holdersOf(String role) {
    Graph<String, DefaultEdge> grants = new DefaultDirectedGraph<>(DefaultEdge.class);
    grants.addVertex(role);
    for (int extra : extras) {
      if (steps.get(extra).statement() instanceof Ddl.GrantRole grant && !grant.revoke()) {
        Graphs.addEdgeWithVertices(grants, grant.role().last(), grant.grantee().last());
      }
    }
    Set<String> holders = new HashSet<>();
    new BreadthFirstIterator<>(grants, role).forEachRemaining(holders::add);
    return holders;
  }

  private boolean mayNeed(int user, int grant) {
    ObjectId subject = subject(grant);
    if (isBulk(steps.get(grant).statement())) {
      return namedBy(user).stream().anyMatch(id -> covers(grant, id));
    }
    DesignObject made = steps.get(user).object();
    return subject.family() == ObjectKind.ACCOUNT
        || subject.family() == ObjectKind.ROLE
        || Stream.concat(namedBy(user).stream(), Stream.ofNullable(made).map(DesignObject::id))
            .anyMatch(id -> id.isWithin(subject));
  }

  private List<ObjectId> namedBy(int index) {
    return named.computeIfAbsent(
        index,
        _ -> {
          Step step = steps.get(index);
          return (step.object() == null
                  ? Reference.in(step.statement(), step.scope())
                  : design.references(step.object().id()))
              .stream().map(Reference::target).toList();
        });
  }

  private List<Integer> where(Predicate<Step> test) {
    return IntStream.range(0, steps.size())
        .filter(index -> test.test(steps.get(index)))
        .boxed()
        .toList();
  }
}
