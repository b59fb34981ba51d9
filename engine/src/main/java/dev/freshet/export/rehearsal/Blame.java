package dev.freshet.export.rehearsal;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names the statement that did a harm. Where several could have, it rehearses again without each,
 * and takes the one without which the harm is gone.
 */
final class Blame {
  private static final int MOST_RERUNS = 12;

  private final Release release;
  private final List<Effect> effects;
  private final List<ScriptHarm> harms;
  private final Function<Span, List<ScriptHarm>> harmsWithout;
  private final Map<Span, List<ScriptHarm>> reruns = new HashMap<>();

  Blame(
      Release release,
      List<Effect> effects,
      List<ScriptHarm> harms,
      Function<Span, List<ScriptHarm>> harmsWithout) {
    this.release = release;
    this.effects = effects;
    this.harms = harms;
    this.harmsWithout = harmsWithout;
  }

  List<ScriptHarm> named() {
    return harms.stream()
        .map(harm -> harm.statement() == null ? harm.by(culpritOf(harm)) : harm)
        .toList();
  }

  private @Nullable Span culpritOf(ScriptHarm harm) {
    ObjectId object = harm.object();
    if (harm.kind() == ScriptHarm.Kind.SUSPENDED_TASK && object != null) {
      return effects.reversed().stream()
          .filter(effect -> effect.switched().contains(object) || effect.touches(object))
          .min(Comparator.comparing(effect -> !effect.switched().contains(object)))
          .map(Effect::place)
          .orElse(null);
    }
    List<ObjectId> way = object == null ? List.of() : wayTo(object);
    Optional<Span> suspension =
        harms.stream()
            .filter(other ->
                other.kind() == ScriptHarm.Kind.SUSPENDED_TASK
                    && (object == null || way.contains(other.object())))
            .findFirst()
            .map(this::culpritOf);
    List<Span> near =
        way.stream()
            .flatMap(each -> effects.stream().filter(effect -> effect.touches(each)))
            .map(Effect::place)
            .distinct()
            .toList();
    List<Span> all =
        Stream.concat(
                near.stream(),
                effects.stream()
                    .filter(effect -> effect.touched().findAny().isPresent())
                    .map(Effect::place))
            .distinct()
            .toList();
    if (all.size() == 1 && suspension.isEmpty()) {
      return all.getFirst();
    }
    return all.stream()
        .filter(place -> isGoneWithout(place, harm))
        .findFirst()
        .or(() -> suspension)
        .or(() -> near.stream().findFirst())
        .or(() ->
            effects.stream()
                .filter(effect -> !effect.switched().isEmpty())
                .map(Effect::place)
                .findFirst()
                .filter(_ -> all.isEmpty()))
        .orElse(null);
  }

  /** An object, all that its rows come through, and the graphs that those run in. */
  private List<ObjectId> wayTo(ObjectId object) {
    List<ObjectId> way = new ArrayList<>(List.of(object));
    way.addAll(release.upstream(object));
    if (object.family() != ObjectKind.TABLE) {
      way.addAll(release.downstream(object));
    }
    return way.stream().flatMap(each -> release.withAncestors(each).stream()).distinct().toList();
  }

  /** A rerun that does other harm, as when a later statement needs this one, shows nothing. */
  private boolean isGoneWithout(Span place, ScriptHarm harm) {
    if (!reruns.containsKey(place) && reruns.size() >= MOST_RERUNS) {
      return false;
    }
    List<List<Object>> known = harms.stream().map(ScriptHarm::symptom).toList();
    return reruns.computeIfAbsent(place, harmsWithout).stream()
        .allMatch(left -> !left.symptom().equals(harm.symptom()) && known.contains(left.symptom()));
  }
}
