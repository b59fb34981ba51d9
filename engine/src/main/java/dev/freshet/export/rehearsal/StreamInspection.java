package dev.freshet.export.rehearsal;

import static java.util.stream.Collectors.toSet;

import dev.freshet.account.Account;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.ChangeStream;
import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Words;
import dev.freshet.storage.Offset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Notes how the streams stand before a script, and afterwards tells what it did to their offsets.
 */
final class StreamInspection {
  private final Account account;
  private final RunWatcher watcher;
  private final Map<ChangeStream, Standing> streams = new LinkedHashMap<>();

  private record Standing(ObjectId name, long pending) {}

  /**
   * What became of the streams.
   *
   * @param drops the offsets that went with their streams, or with what those lay over
   * @param consumed the pending changes that the script itself took
   * @param unseen by their ids, the streams that would have lost changes, had they held any
   */
  record Findings(
      List<ScriptHarm> drops,
      List<ScriptHarm> consumed,
      List<ScriptHarm> others,
      Map<Long, ObjectId> unseen) {}

  StreamInspection(Account account, RunWatcher watcher) {
    this.account = account;
    this.watcher = watcher;
    liveStreams().stream()
        .filter(stream -> !stream.isStale())
        .forEach(stream ->
            streams.put(
                stream, new Standing(ObjectId.of(stream.object()), watcher.pending(stream))));
  }

  long pending() {
    return streams.values().stream().mapToLong(Standing::pending).sum();
  }

  Findings findings(List<Effect> effects) {
    Set<CatalogObject> old = streams.keySet().stream().map(ChangeStream::object).collect(toSet());
    List<ChangeStream> made =
        liveStreams().stream()
            .filter(stream -> !old.contains(stream.object()) && !stream.isBroken())
            .toList();
    var found =
        new Findings(
            new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>());
    streams.forEach((stream, before) -> {
      if (effects.stream().anyMatch(effect -> effect.consumed().contains(stream.object()))) {
        if (before.pending() == 0) {
          found.unseen().put(stream.object().id(), before.name());
        } else if (watcher.pending(stream) < before.pending()) {
          found
              .consumed()
              .add(
                  ScriptHarm.to(
                      before.name(),
                      ScriptHarm.Kind.LOST_BACKLOG,
                      "The script consumed "
                          + Words.count(before.pending(), "pending change")
                          + "."));
        }
      }
      if (stream.object().isDropped() || stream.isBroken()) {
        inspectGone(stream, before, made, found);
      }
    });
    return found;
  }

  private void inspectGone(
      ChangeStream stream, Standing before, List<ChangeStream> made, Findings found) {
    ObjectId name = before.name();
    if (!stream.object().isDropped()) {
      found
          .others()
          .add(
              ScriptHarm.to(
                  name,
                  ScriptHarm.Kind.BROKEN_STREAM,
                  "What it lies over was dropped or replaced, so it cannot be read."));
    }
    List<ChangeStream> similar =
        made.stream()
            .filter(other -> !Collections.disjoint(other.tables(), stream.tables()))
            .toList();
    List<ChangeStream> namesakes =
        similar.stream().filter(other -> ObjectId.of(other.object()).equals(name)).toList();
    List<Offset> origins =
        (namesakes.isEmpty() ? similar : namesakes).stream().map(watcher::origin).toList();
    long offset = stream.offset().position().commit();
    long pending = watcher.pending(stream);
    if (origins.stream().anyMatch(origin -> repeats(origin, stream))) {
      found
          .others()
          .add(
              ScriptHarm.to(
                  name,
                  ScriptHarm.Kind.REPEATED_ROWS,
                  "It was made anew, and delivers rows again that were consumed already."));
    } else if (origins.stream()
        .anyMatch(origin -> origin.initialRows() || origin.position().commit() <= offset)) {
      return;
    } else if (pending > 0) {
      found
          .drops()
          .add(
              ScriptHarm.to(
                  name,
                  ScriptHarm.Kind.LOST_BACKLOG,
                  "It lost " + Words.count(pending, "pending change") + "."));
    } else if (stream.object().isDropped()
        && made.stream()
            .noneMatch(
                other -> similar.contains(other) || ObjectId.of(other.object()).equals(name))) {
      found
          .drops()
          .add(
              ScriptHarm.to(
                  name, ScriptHarm.Kind.LOST_BACKLOG, "It was dropped, and its offset with it."));
    } else if (before.pending() == 0) {
      found.unseen().put(stream.object().id(), name);
    }
  }

  private boolean repeats(Offset origin, ChangeStream old) {
    long consumed = old.offset().position().commit();
    long from =
        origin.initialRows() && !old.offset().initialRows() ? 0 : origin.position().commit();
    return from < consumed
        && old.tables().stream()
            .anyMatch(
                table -> !account.storage().table(table.id()).commits(from, consumed).isEmpty());
  }

  private List<ChangeStream> liveStreams() {
    return ChangeStream.all(account.catalog(), account.storage());
  }
}
