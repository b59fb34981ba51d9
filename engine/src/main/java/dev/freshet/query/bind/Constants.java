package dev.freshet.query.bind;

import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.Retention;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.bind.expression.Binding;
import dev.freshet.query.run.Host;
import dev.freshet.query.run.TypedValue;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.TimePoint;
import dev.freshet.sql.tree.Trees;
import dev.freshet.storage.Position;
import dev.freshet.value.SqlType;
import java.time.ZoneOffset;
import java.util.List;

/** Evaluates what must be known before a statement can be planned: names, times and arguments. */
public final class Constants {
  private Constants() {}

  public static TypedValue evaluate(Expr expr, Host host) {
    return QueryBinder.contextOf(new Binding(host)).constant(expr);
  }

  /** The parts of a name, working out IDENTIFIER of a variable. */
  public static List<String> name(Name name, Host host) {
    return name.computed() == null
        ? name.texts()
        : QueryBinder.contextOf(new Binding(host)).name(name);
  }

  /** The point in history that an AT, a BEFORE or an END names. */
  public static Position position(TimePoint point, Host host) {
    TypedValue value = evaluate(point.value(), host);
    int shift = point.before() ? 1 : 0;
    return switch (point.kind()) {
      case TIMESTAMP -> {
        boolean noZone = value.type().kind() == SqlType.Kind.TIMESTAMP_NTZ;
        yield host.storage()
            .positionAt(value.asMillis(noZone ? ZoneOffset.UTC : host.zone()) - shift);
      }
      case OFFSET -> {
        if (!(value.castTo(SqlType.FLOAT, host.zone()).value() instanceof Double seconds)) {
          throw ErrorCode.INVALID_VALUE.at(point.span(), "OFFSET needs a number of seconds.");
        }
        yield host.storage().positionAt((long) (host.clock().now() + seconds * 1000) - shift);
      }
      case STATEMENT -> host.positionOf(String.valueOf(value.asText(host.zone())), point.before());
      case STREAM -> streamAt(String.valueOf(value.asText(host.zone())), host).offset().position();
    };
  }

  /** As {@link #position}, for where a stream or CHANGES starts, checked against its tables. */
  public static Position startOfChanges(TimePoint point, List<CatalogObject> tables, Host host) {
    if (readsClock(point.value())) {
      throw ErrorCode.COMPILATION
          .at(
              point.span(),
              "Change tracking is not supported on queries with non-deterministic functions.")
          .withHint("Put the time in a variable with SET first.");
    } else if (point.kind() == TimePoint.Kind.OFFSET
        && point.value() instanceof Expr.Literal offset
        && offset.kind() == Expr.LiteralKind.TEXT) {
      throw ErrorCode.COMPILATION
          .at(point.span(), "Invalid data type [VARCHAR] for OFFSET")
          .withHint("Give a number of seconds.");
    }
    Position start = position(point, host);
    for (CatalogObject table : tables) {
      if (point.kind() != TimePoint.Kind.STREAM
          || !host.storage().table(table.id()).remembers(start.commit())) {
        Retention.requireHistory(table, start.time(), host.clock().now());
      }
      Retention.requireTracking(table, start);
    }
    return start;
  }

  private static boolean readsClock(Expr expr) {
    return (expr instanceof Expr.Call call && call.function().last().equals("CURRENT_TIMESTAMP"))
        || Trees.children(expr).stream().anyMatch(Constants::readsClock);
  }

  private static ChangeStream streamAt(String name, Host host) {
    CatalogObject object =
        host.names()
            .find(ObjectKind.STREAM, Parser.name(name).texts())
            .filter(found -> found.kind() == ObjectKind.STREAM)
            .orElseThrow(() -> ErrorCode.DOES_NOT_EXIST.error("Stream '" + name + "' not found."));
    var stream = new ChangeStream(host.names().catalog(), host.storage(), object);
    if (stream.isExpired()) {
      stream.requireReadable();
    }
    return stream;
  }
}
