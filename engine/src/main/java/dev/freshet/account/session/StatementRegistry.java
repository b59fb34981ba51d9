package dev.freshet.account.session;

import com.google.common.base.Ascii;
import dev.freshet.account.history.QueryLog;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.NameStamp;
import dev.freshet.catalog.Resolver;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.Prepared;
import dev.freshet.query.run.Host;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import dev.freshet.storage.Position;
import dev.freshet.storage.QueryIds;
import dev.freshet.storage.Storage;
import dev.freshet.storage.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Numbers an account's statements, remembers when recent ones took effect, and keeps their plans.
 */
public final class StatementRegistry {
  private static final int STATEMENTS_KEPT = 1 << 16;
  private static final int PLANS_KEPT = 4096;
  private static final int SUMMARY_LENGTH = 60;

  /** A ring: the statement of a number is at that number modulo the size. */
  private final List<Entry> recent = new ArrayList<>();

  private final Map<Object, Prepared> plans = new IdentityHashMap<>();
  private final Map<String, NamedStream> streams = new HashMap<>();
  private final Map<Statement, Label> labels = new IdentityHashMap<>();
  private final QueryLog log = new QueryLog();
  private long first = 1;
  private long next = 1;

  /** Where a statement started, and the transaction that it ran in, if any. */
  private static final class Entry {
    long commit;
    long time;
    Transaction.@Nullable Ending transaction;

    Position start() {
      return new Position(commit, time);
    }
  }

  private record NamedStream(NameStamp stamp, ChangeStream stream) {}

  /** Where a statement stands, and its first words. */
  record Label(String place, String summary) {}

  public QueryLog log() {
    return log;
  }

  /** The number that the next statement will get. */
  public long peek() {
    return next;
  }

  public void continueAfter(long number) {
    first = number + 1;
    next = first;
  }

  /** Numbers a statement that starts now. */
  public long begin(Position start) {
    if (recent.size() < STATEMENTS_KEPT) {
      recent.add(new Entry());
    }
    Entry entry = recent.get(indexOf(next));
    entry.commit = start.commit();
    entry.time = start.time();
    entry.transaction = null;
    return next++;
  }

  void ranIn(long number, Transaction transaction) {
    if (isKept(number)) {
      recent.get(indexOf(number)).transaction = transaction.ending();
    }
  }

  /** A statement in an explicit transaction takes effect when that commits. */
  Position positionOf(String queryId, boolean before, Storage storage) {
    long number = QueryIds.number(queryId);
    if (number > 0 && number < next && !isKept(number)) {
      throw SqlException.unsupported(
          "Time Travel to a statement of a stored run, or from more than "
              + STATEMENTS_KEPT
              + " statements ago");
    }
    if (!isKept(number)) {
      throw ErrorCode.TIME_TRAVEL.error("Statement " + queryId + " not found");
    }
    Entry entry = recent.get(indexOf(number));
    if (entry.transaction != null) {
      return entry.transaction.committedAt(before).orElse(entry.start());
    }
    if (before) {
      return entry.start();
    }
    return number + 1 < next ? recent.get(indexOf(number + 1)).start() : storage.now();
  }

  /** The plan of a node of a syntax tree, bound again only if it no longer means the same. */
  Prepared plan(Object node, Host host, Supplier<Prepared> binding) {
    Prepared plan = plans.get(node);
    if (plan == null || !plan.isValidFor(host)) {
      if (plans.size() == PLANS_KEPT) {
        plans.clear();
      }
      plan = binding.get();
      plans.put(node, plan);
    }
    return plan;
  }

  /** The stream that a function was given the name of. WHEN gives the same one at every tick. */
  public ChangeStream stream(String name, Session session) {
    Resolver names = session.names();
    NamedStream known = streams.get(name);
    if (known == null || !known.stamp().holdsFor(names)) {
      if (streams.size() == PLANS_KEPT) {
        streams.clear();
      }
      CatalogObject object = names.get(ObjectKind.STREAM, Parser.name(name).texts());
      names.require("SELECT", object);
      known =
          new NamedStream(
              NameStamp.of(names), new ChangeStream(session.catalog(), session.storage(), object));
      streams.put(name, known);
    }
    return known.stream();
  }

  Label labelOf(Statement statement) {
    if (labels.size() == PLANS_KEPT) {
      labels.clear();
    }
    return labels.computeIfAbsent(statement, StatementRegistry::label);
  }

  private static Label label(Statement statement) {
    Span span = statement.span();
    String firstLine = Credentials.hide(span.text().lines().findFirst().orElse(""));
    return new Label(span.toString(), Ascii.truncate(firstLine, SUMMARY_LENGTH, "").strip());
  }

  private boolean isKept(long number) {
    return number >= first && number < next && next - number <= STATEMENTS_KEPT;
  }

  private int indexOf(long number) {
    return (int) ((number - first) % STATEMENTS_KEPT);
  }
}
