package dev.freshet.query.bind;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Resolver;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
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
  private record Way(List<CatalogObject> through, boolean behindBoundary, boolean inDefinition) {}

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

  public static QueryContext of(Binding binding) {
    return new QueryContext(
        binding, binding.host().names(), null, null, null, new Way(List.of(), false, false));
  }

  /** For the query of a view that is about to be made in the session's current schema. */
  public static QueryContext ofDefinition(Binding binding) {
    return new QueryContext(
        binding, binding.host().names(), null, null, null, new Way(List.of(), false, true));
  }

  /** What a name in FROM means. A view or a function does not follow the search path. */
  CatalogObject relation(List<String> name) {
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
    if (name.computed() != null) {
      binding.markSingleUse();
    }
    return Constants.name(name, host());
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
            Stream.concat(way.through().stream(), Stream.of(object)).toList(),
            way.behindBoundary(),
            true);
    return new QueryContext(binding, names.inside(object), null, null, tracking, further);
  }

  QueryContext behindBoundary() {
    return new QueryContext(
        binding, names, ctes, outer, tracking, new Way(way.through(), true, way.inDefinition()));
  }

  /** Notes that the statement needs an object's rows, or its text. */
  public void noteRead(CatalogObject object, @Nullable Span place) {
    binding.recorder().read(new Analysis.Read(object, place, way.through(), way.behindBoundary()));
  }

  public TypedValue constant(Expr expr) {
    if (!(expr instanceof Expr.Literal)) {
      binding.markSingleUse();
    }
    return Constants.evaluate(expr, host());
  }

  @Nullable Function<QueryContext, BoundRelation> cte(String name) {
    Cte found = ctes;
    while (found != null && !found.name().equals(name)) {
      found = found.earlier();
    }
    return found == null ? null : found.reference();
  }

  QueryContext withCte(String name, Function<QueryContext, BoundRelation> reference) {
    return new QueryContext(binding, names, new Cte(name, reference, ctes), outer, tracking, way);
  }

  @Nullable Correlation outer() {
    return outer;
  }

  QueryContext within(Correlation correlation) {
    return new QueryContext(binding, names, ctes, correlation, tracking, way);
  }

  @Nullable Tracking tracking() {
    return tracking;
  }

  QueryContext tracked(Tracking newTracking) {
    return new QueryContext(binding, names, ctes, outer, newTracking, way);
  }

  /** Refuses a construct if a stream could not follow it. */
  void requireUntracked(String construct) {
    if (tracking != null) {
      throw Tracking.refusal(construct);
    }
  }

  /** A count that rises when something is bound whose rows can change within one execution. */
  int instability() {
    return binding.unstableReads + (outer == null ? 0 : outer.uses());
  }
}
