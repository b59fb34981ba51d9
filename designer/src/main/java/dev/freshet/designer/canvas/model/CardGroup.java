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
    return Stream.of(
            counted(
                all,
                each -> each.tone() == CardStatus.Tone.FAILED,
                "failing",
                CardStatus.Tone.FAILED),
            counted(
                all,
                each -> each.tone() == CardStatus.Tone.UNSIMULATED,
                "not simulated",
                CardStatus.Tone.UNSIMULATED),
            counted(
                all,
                each -> each.lastRuns().contains(CardStatus.Mark.FAILED),
                "failed lately",
                CardStatus.Tone.WARNING),
            counted(
                all,
                each -> each.tone() == CardStatus.Tone.WARNING,
                "near stale",
                CardStatus.Tone.WARNING),
            counted(
                all,
                each -> each.tone() == CardStatus.Tone.SUSPENDED,
                "suspended",
                CardStatus.Tone.SUSPENDED),
            counted(
                all,
                each -> each.tone() == CardStatus.Tone.RUNNING,
                "executing",
                CardStatus.Tone.RUNNING),
            counted(
                all,
                each ->
                    icon == KindIcon.TASK && each.lastRuns().contains(CardStatus.Mark.SUCCEEDED),
                "succeeded",
                CardStatus.Tone.PLAIN))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private Optional<CardStatus> counted(
      List<CardStatus> all, Predicate<CardStatus> test, String state, CardStatus.Tone tone) {
    return Optional.of(all.stream().filter(test).count())
        .filter(count -> count > 0)
        .map(count ->
            new CardStatus(
                count + (icon == KindIcon.TASK ? " of " + members.size() : "") + " " + state,
                tone,
                List.of(),
                null));
  }
}
