package dev.freshet.designer.timeline.lane;

import dev.freshet.account.history.ChannelFlush;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.timeline.model.Axis;
import dev.freshet.designer.timeline.model.Recording;
import dev.freshet.designer.widget.Widgets;
import dev.freshet.store.Timeline;
import dev.freshet.themes.KindIcon;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A streaming client, or one of its channels: the offsets produced and committed, and its outages.
 */
public final class ChannelLane implements Lane {
  private static final double PADDING = 4;

  private final Recording recording;
  private final Heading heading;
  private final List<List<ChannelFlush>> channels;
  private final List<Lane> children;

  private ChannelLane(Recording recording, String title, List<List<ChannelFlush>> channels) {
    this.recording = recording;
    this.channels = channels;
    this.heading =
        new Heading(
            KindIcon.FEED,
            Labels.name(title),
            channels.size() == 1 ? "" : "produced and committed",
            Optional.empty());
    this.children =
        channels.size() == 1
            ? List.of()
            : channels.stream()
                .<Lane>map(one ->
                    new ChannelLane(recording, one.getFirst().channel().name(), List.of(one)))
                .toList();
  }

  public static List<Lane> of(Recording recording) {
    Comparator<String> byNumber =
        Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
    Map<List<String>, Map<String, List<ChannelFlush>>> byClient = new LinkedHashMap<>();
    for (ChannelFlush flush : recording.timeline().history().flushes()) {
      ChannelFlush.Channel channel = flush.channel();
      byClient
          .computeIfAbsent(List.of(channel.client(), channel.table()), _ -> new TreeMap<>(byNumber))
          .computeIfAbsent(channel.name(), _ -> new ArrayList<>())
          .add(flush);
    }
    return byClient.entrySet().stream()
        .<Lane>map(client ->
            new ChannelLane(
                recording, client.getKey().getFirst(), List.copyOf(client.getValue().values())))
        .toList();
  }

  /** The channels together at a moment, with offsets as counts from 0. */
  public record Level(long produced, long committed, boolean down) {}

  public Level at(long time) {
    long produced = 0;
    long committed = 0;
    boolean down = false;
    for (List<ChannelFlush> flushes : channels) {
      int count = Timeline.countUpTo(flushes, ChannelFlush::time, time);
      ChannelFlush last = count == 0 ? null : flushes.get(count - 1);
      long before = last == null ? 0 : last.produced();
      produced +=
          before + (count < flushes.size() ? producedSince(before, flushes.get(count), time) : 0);
      committed += last == null || last.token() == null ? 0 : last.token() + 1;
      down |= last != null && last.down();
    }
    return new Level(produced, committed, down);
  }

  /**
   * Only flushes are recorded, so the rows of a flush are assumed to have been produced evenly
   * before it.
   */
  private static long producedSince(long before, ChannelFlush next, long time) {
    Long oldest = next.load().oldest();
    return oldest == null || time < oldest
        ? 0
        : Math.ceilDiv((next.produced() - before) * (time - oldest + 1), next.time() - oldest + 1);
  }

  @Override
  public Heading heading() {
    return heading;
  }

  @Override
  public double rows() {
    return children.isEmpty() ? 1.3 : 2;
  }

  @Override
  public List<Lane> children() {
    return children;
  }

  @Override
  public boolean startsFolded() {
    return !children.isEmpty();
  }

  @Override
  public void paint(PlotPainter ink, Axis axis, double top, double height) {
    int left = (int) axis.near(recording.timeline().start());
    List<Level> levels =
        IntStream.range(left, (int) axis.near(recording.timeline().end()))
            .mapToObj(x -> at(axis.timeAt(x)))
            .toList();
    long least = levels.stream().mapToLong(Level::committed).min().orElse(0);
    long most = levels.stream().mapToLong(Level::produced).max().orElse(0);
    double floor = top + height - PADDING - 1;
    LongToDoubleFunction y =
        offset ->
            Math.rint(
                floor - (height - 2 * PADDING - 1) * (offset - least) / Math.max(1, most - least));
    for (int i = 0; i < levels.size(); i++) {
      Level level = levels.get(i);
      double produced = y.applyAsDouble(level.produced());
      double committed = y.applyAsDouble(level.committed());
      double before = y.applyAsDouble(levels.get(Math.max(0, i - 1)).committed());
      if (level.down()) {
        ink.fill("danger-subtle", left + i, top, 1, height);
      }
      ink.fill("timeline-pending", left + i, produced, 1, committed - produced);
      ink.fill("timeline-head", left + i, produced, 1, 1);
      ink.fill(
          "timeline-offset",
          left + i,
          Math.min(committed, before),
          1,
          Math.abs(committed - before) + 2);
    }
  }

  @Override
  public Optional<Hit> hit(Axis axis, double x) {
    long time = Math.min(axis.timeAt(x), recording.timeline().end());
    Level level = at(time);
    List<ChannelFlush> troubled =
        channels.stream()
            .flatMap(List::stream)
            .filter(flush -> flush.time() <= time && flush.load().error() != null)
            .sorted(Comparator.comparingLong(ChannelFlush::time))
            .toList();
    long rejected = troubled.stream().mapToLong(flush -> flush.load().rejected()).sum();
    String text =
        Widgets.count(level.produced(), "offset")
            + " produced, "
            + String.format(Locale.ROOT, "%,d", level.committed())
            + " committed"
            + (level.down() ? "\nNothing is being flushed." : "")
            + (rejected == 0 ? "" : "\n" + Widgets.count(rejected, "real row") + " rejected so far")
            + (troubled.isEmpty() ? "" : "\n" + troubled.getLast().load().error());
    return Optional.of(
        new Hit(heading.title() + " at " + recording.clock().at(time), text, Optional.empty()));
  }
}
