package dev.freshet.query.bind.expression;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.Resolver;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.run.Execution;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.TypedValue;
import dev.freshet.query.scope.ColumnScope;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.Query;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where in a statement the binder is: what names mean here, and what lies round this query. */
public final class QueryContext {
  private static final int MAX_NESTED_DEFINITIONS = 40;

  private final Binding binding;
  private final Resolver names;
  private final @Nullable Cte ctes;
  private final @Nullable Correlation outer;
  private final @Nullable Tracking tracking;
  private final Way way;

  /** The definitions that lead here, outermost first, and whether a refresh boundary does. */
  private record Way(
      Queries queries, List<CatalogObject> through, boolean behindBoundary, boolean inDefinition) {}

  /** Binds the queries that stand in expressions, which in turn have expressions of their own. */
  @FunctionalInterface
  public interface Queries {
    BoundRelation bind(Query query, QueryContext context);
  }

  private record Cte(
      String name, Function<QueryContext, BoundRelation> reference, @Nullable Cte earlier) {}

  private QueryContext(
      Binding binding,
      Resolver names,
      @Nullable Cte ctes,
      @Nullable Correlation outer,
      @Nullable Tracking tracking,
      Way way) {
    this.binding = binding;
    this.names = names;
    this.ctes = ctes;
    this.outer = outer;
    this.tracking = tracking;
    this.way = way;
  }

  public QueryContext(Binding binding, Queries queries, boolean inDefinition) {
    this(
        binding,
        binding.host().names(),
        null,
        null,
        null,
        new Way(queries, List.of(), false, inDefinition));
  }

  BoundRelation bind(Query query) {
    return way.queries().bind(query, this);
  }

  /** What a name in FROM means. A view or a function does not follow the search path. */
  public CatalogObject relation(List<String> name) {
    return way.inDefinition() ? names.relation(name) : names.relationOnSearchPath(name);
  }

  public Binding binding() {
    return binding;
  }

  public Host host() {
    return binding.host();
  }

  public Resolver names() {
    return names;
  }

  public List<String> name(Name name) {
    if (name.computed() == null) {
      return name.texts();
    }
    binding.markSingleUse();
    String text = evaluate(name.computed()).asText(host().zone());
    try {
      return Parser.name(requireNonNullElse(text, "")).texts();
    } catch (SqlException _) {
      throw ErrorCode.INVALID_IDENTIFIER.at(name.span(), "invalid identifier '" + text + "'");
    }
  }

  /** The context of the SQL in a view, a function or a column's default. */
  public QueryContext inside(CatalogObject object) {
    if (way.through().contains(object)) {
      throw ErrorCode.COMPILATION.error(
          "The definition of '" + object.fullName() + "' refers to itself.");
    } else if (way.through().size() == MAX_NESTED_DEFINITIONS) {
      throw SqlException.unsupported(
          "more than " + MAX_NESTED_DEFINITIONS + " views and functions on top of each other");
    }
    var further =
        new Way(
            way.queries(),
            Stream.concat(way.through().stream(), Stream.of(object)).toList(),
            way.behindBoundary(),
            true);
    return new QueryContext(binding, names.inside(object), null, null, tracking, further);
  }

  public QueryContext behindBoundary() {
    return new QueryContext(
        binding,
        names,
        ctes,
        outer,
        tracking,
        new Way(way.queries(), way.through(), true, way.inDefinition()));
  }

  /** Notes that the statement needs an object's rows, or its text. */
  public void noteRead(CatalogObject object, @Nullable Span place) {
    binding.recorder().read(new Analysis.Read(object, place, way.through(), way.behindBoundary()));
  }

  public TypedValue constant(Expr expr) {
    if (!(expr instanceof Expr.Literal)) {
      binding.markSingleUse();
    }
    return evaluate(expr);
  }

  /** Works a value out at once, apart from the statement that is being bound. */
  private TypedValue evaluate(Expr expr) {
    var own = new Binding(host());
    Operand operand =
        new ExpressionBinder(new QueryContext(own, way.queries(), false), ColumnScope.EMPTY)
            .bind(expr);
    own.streams().forEach(ChangeStream::requireReadable);
    Execution execution =
        Binding.start(own.inputs(), own.cellCount(), host(), host().storage().begin(0));
    return new TypedValue(operand.type(), operand.evaluate(Execution.NO_ROW, execution));
  }

  public @Nullable Function<QueryContext, BoundRelation> cte(String name) {
    Cte found = ctes;
    while (found != null && !found.name().equals(name)) {
      found = found.earlier();
    }
    return found == null ? null : found.reference();
  }

  public QueryContext withCte(String name, Function<QueryContext, BoundRelation> reference) {
    return new QueryContext(binding, names, new Cte(name, reference, ctes), outer, tracking, way);
  }

  public @Nullable Correlation outer() {
    return outer;
  }

  public QueryContext within(Correlation correlation) {
    return new QueryContext(binding, names, ctes, correlation, tracking, way);
  }

  public @Nullable Tracking tracking() {
    return tracking;
  }

  public QueryContext tracked(Tracking newTracking) {
    return new QueryContext(binding, names, ctes, outer, newTracking, way);
  }

  /** Refuses a construct if a stream could not follow it. */
  public void requireUntracked(String construct) {
    if (tracking != null) {
      throw Tracking.refusal(construct);
    }
  }

  /** A count that rises when something is bound whose rows can change within one execution. */
  public int instability() {
    return binding.unstableReads + (outer == null ? 0 : outer.uses());
  }
}
