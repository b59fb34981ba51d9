package dev.freshet.server;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.server.wire.Reply;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The requests that are running, and the latest that have ended, for clients that poll or retry.
 * Any thread may use it.
 */
final class ClientRequests {
  private static final int MOST_KEPT = 10_000;
  private static final int FEWEST_KEPT = 16;
  private static final long MOST_CELLS = 2_000_000;

  private final Map<Key, ClientRequest> byKey = new HashMap<>();
  private final Map<String, ClientRequest> byId = new HashMap<>();
  private final Set<ClientRequest> unfinished = new LinkedHashSet<>();
  private final Deque<ClientRequest> finished = new ArrayDeque<>();
  private long cells;

  private record Key(long session, String requestId) {}

  /** Adds a request, or gives the one of which it is a retry. */
  synchronized ClientRequest add(ClientRequest request) {
    ClientRequest earlier =
        byKey.putIfAbsent(new Key(request.session(), request.requestId()), request);
    if (earlier != null) {
      return earlier;
    }
    byId.put(request.ticket(), request);
    unfinished.add(request);
    return request;
  }

  synchronized void start(ClientRequest request, String queryId) {
    byId.put(queryId, request);
    request.startedAs(queryId);
  }

  synchronized void finish(ClientRequest request, Reply reply) {
    if (!request.answer(reply)) {
      return;
    }
    reply.withParts().forEach(part -> byId.put(part.id(), request));
    unfinished.remove(request);
    finished.add(request);
    cells += reply.cells();
    while (finished.size() > MOST_KEPT || (cells > MOST_CELLS && finished.size() > FEWEST_KEPT)) {
      forget(finished.remove());
    }
  }

  private void forget(ClientRequest request) {
    Reply reply = request.reply().orElseThrow();
    cells -= reply.cells();
    reply.withParts().forEach(part -> byId.remove(part.id()));
    byId.remove(request.ticket());
    byKey.remove(new Key(request.session(), request.requestId()));
  }

  synchronized void failAll(SqlException reason) {
    List.copyOf(unfinished)
        .forEach(request -> finish(request, new Reply.Failure(request.id(), reason)));
  }

  /** The request that has a query id, itself or for one of its statements. */
  synchronized Optional<ClientRequest> withId(String queryId) {
    return Optional.ofNullable(byId.get(queryId));
  }

  synchronized Optional<ClientRequest> withRequestId(long session, String requestId) {
    return Optional.ofNullable(byKey.get(new Key(session, requestId)));
  }

  synchronized List<ClientRequest> unfinished(long session) {
    return unfinished.stream().filter(request -> request.session() == session).toList();
  }
}
