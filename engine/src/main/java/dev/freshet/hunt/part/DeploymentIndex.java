package dev.freshet.hunt.part;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Deployment;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Cuts a deployment down to some objects, at a cost that depends only on what is kept. */
final class DeploymentIndex {
  private final Deployment whole;
  private final List<Set<ObjectId>> needs;
  private final List<Integer> inEveryPart = new ArrayList<>();

  /** Each step is listed under one of the objects that it needs. */
  private final ListMultimap<Object, Integer> steps = ArrayListMultimap.create();

  private final ListMultimap<Object, Integer> resumes = ArrayListMultimap.create();

  /** A step belongs to the parts that have all the objects which it needs. */
  DeploymentIndex(Deployment whole, Function<Deployment.Step, Set<ObjectId>> neededBy) {
    this.whole = whole;
    this.needs = whole.steps().stream().map(neededBy).toList();
    for (int i = 0; i < needs.size(); i++) {
      (needs.get(i).isEmpty() ? inEveryPart : steps.get(needs.get(i).iterator().next())).add(i);
    }
    for (int i = 0; i < whole.resumes().size(); i++) {
      resumes.put(whole.resumes().get(i).id(), i);
    }
  }

  /** One that creates some objects, and resumes some of those. */
  Deployment of(Set<Object> created, Set<Object> resumed) {
    Stream<Integer> own =
        created.stream()
            .flatMap(object -> steps.get(object).stream())
            .filter(step -> created.containsAll(needs.get(step)));
    return with(
        Stream.concat(inEveryPart.stream(), own).sorted().map(whole.steps()::get).toList(),
        resumed);
  }

  /** One that creates everything, and resumes only some objects. */
  Deployment resuming(Set<Object> resumed) {
    return with(whole.steps(), resumed);
  }

  private Deployment with(List<Deployment.Step> kept, Set<Object> resumed) {
    return new Deployment(
        kept,
        resumed.stream()
            .flatMap(object -> resumes.get(object).stream())
            .sorted()
            .map(whole.resumes()::get)
            .toList(),
        whole.assumedWarehouses());
  }
}
