package dev.freshet.designer.canvas.model;

import dev.freshet.designer.widget.Widgets;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.themes.KindIcon;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A schema or a task graph, which the canvas can show as one card. */
public record CardGroup(String id, KindIcon icon, String kind, String title, List<String> members) {

  private static final int MOST_KINDS = 2;

  /** The worst comes first. Only a task graph tells of a success. */
  private static final List<Summary> SUMMARIES =
      List.of(
          Summary.ofTone("failing", CardStatus.Tone.FAILED),
          Summary.ofTone("not simulated", CardStatus.Tone.UNSIMULATED),
          Summary.ofMark("failed lately", CardStatus.Tone.WARNING, CardStatus.Mark.FAILED),
          Summary.ofTone("near stale", CardStatus.Tone.WARNING),
          Summary.ofTone("suspended", CardStatus.Tone.SUSPENDED),
          Summary.ofTone("executing", CardStatus.Tone.RUNNING),
          Summary.ofMark("succeeded", CardStatus.Tone.PLAIN, CardStatus.Mark.SUCCEEDED));

  /** What a group says of the members that pass a test. */
  private record Summary(String state, CardStatus.Tone tone, Predicate<CardStatus> test) {
    static Summary ofTone(String state, CardStatus.Tone tone) {
      return new Summary(state, tone, status -> status.tone() == tone);
    }

    static Summary ofMark(String state, CardStatus.Tone tone, CardStatus.Mark mark) {
      return new Summary(state, tone, status -> status.lastRuns().contains(mark));
    }
  }

  /** The closed group, with its counts and the worst of its members' problems. */
  Card closed(Diagram whole) {
    List<Card> cards =
        members.stream()
            .flatMap(member -> whole.card(member).stream())
            .filter(card -> card.icon() != KindIcon.FEED)
            .toList();
    Map<String, Long> kinds =
        cards.stream()
            .collect(
                Collectors.groupingBy(
                    card ->
                        card.icon() == KindIcon.FORMAT
                            ? card.kind()
                            : card.kind().substring(card.kind().lastIndexOf(' ') + 1),
                    LinkedHashMap::new,
                    Collectors.counting()));
    List<String> counts =
        kinds.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(each -> Widgets.count(each.getValue(), each.getKey()))
            .toList();
    String footer =
        String.join(" · ", counts.subList(0, Math.min(MOST_KINDS, counts.size())))
            + (counts.size() > MOST_KINDS ? " · more" : "");
    boolean isGraph = icon == KindIcon.TASK;
    return new Card(
        id,
        Card.Shape.STACK,
        icon,
        kind,
        title,
        kind + " · " + Widgets.count(cards.size(), isGraph ? "task" : "object"),
        isGraph
            ? cards.stream()
                .filter(card -> card.title().equals(title))
                .map(Card::subtitle)
                // There is no room for a schedule's time zone.
                .map(start -> start.replaceFirst(", [^,]*$", ""))
                .findFirst()
                .orElse(footer)
            : footer,
        cards.stream()
            .flatMap(card -> Stream.ofNullable(card.problem()))
            .min(Comparator.comparing(Diagnostic::severity))
            .orElse(null));
  }

  CardGroup with(List<String> others) {
    return new CardGroup(id, icon, kind, title, others);
  }

  /** The worst that a run says about any member. */
  Optional<CardStatus> status(Map<String, CardStatus> byCard) {
    List<CardStatus> all =
        members.stream().flatMap(member -> Stream.ofNullable(byCard.get(member))).toList();
    boolean isGraph = icon == KindIcon.TASK;
    for (Summary summary : SUMMARIES) {
      long count = all.stream().filter(summary.test()).count();
      if (count > 0 && (isGraph || summary.tone() != CardStatus.Tone.PLAIN)) {
        return Optional.of(
            new CardStatus(
                count + (isGraph ? " of " + members.size() : "") + " " + summary.state(),
                summary.tone(),
                List.of(),
                null));
      }
    }
    return Optional.empty();
  }
}
