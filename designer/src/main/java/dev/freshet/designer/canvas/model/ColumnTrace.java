package dev.freshet.designer.canvas.model;

import dev.freshet.design.Design;
import dev.freshet.design.TableColumn;
import dev.freshet.design.analysis.ColumnOrigin;
import dev.freshet.design.analysis.DesignColumns;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The path of one column's values: the cards on it, each open to the columns that carry them. */
public final class ColumnTrace extends Lens {

  private final CardColumn column;
  private final List<ColumnOrigin> path;
  private final Newcomers newcomers;

  public ColumnTrace(CardColumn column, List<ColumnOrigin> path, Diagram whole) {
    this.column = column;
    this.path = path;
    newcomers = new Newcomers(whole);
  }

  public CardColumn column() {
    return column;
  }

  public List<ColumnOrigin> path() {
    return path;
  }

  /** The expressions that a link between two columns stands for. */
  public List<ColumnOrigin> behind(Link link) {
    return path.stream().filter(origin -> linksOf(origin).anyMatch(link::equals)).toList();
  }

  @Override
  public String title(Diagram whole) {
    return whole.titleOf(column.id());
  }

  @Override
  boolean appliesTo(Diagram whole, Design design) {
    return column.in(design).isPresent();
  }

  @Override
  Optional<String> anchor() {
    return Optional.of(column.card());
  }

  @Override
  Diagram partOf(Diagram whole, Design design) {
    List<Link> links = path.stream().flatMap(ColumnTrace::linksOf).toList();
    Map<String, List<String>> carriers =
        Stream.concat(
                Stream.of(column),
                links.stream()
                    .flatMap(link -> Stream.of(link.start(), link.end()))
                    .flatMap(end -> CardColumn.withId(end).stream()))
            .distinct()
            .collect(
                Collectors.groupingBy(
                    CardColumn::card, Collectors.mapping(CardColumn::name, Collectors.toList())));
    return new Diagram(
        whole.cards().stream()
            .filter(card -> carriers.containsKey(card.id()) || newcomers.include(card))
            .map(card ->
                card.openTo(typed(carriers.getOrDefault(card.id(), List.of()), card, design)))
            .toList(),
        links,
        List.of());
  }

  private static List<TableColumn> typed(List<String> names, Card card, Design design) {
    List<TableColumn> known =
        design.idOf(card.id()).map(object -> DesignColumns.of(design, object)).orElse(List.of());
    return names.stream()
        .map(name ->
            known.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElse(new TableColumn(name, "", false, false)))
        .toList();
  }

  private static Stream<Link> linksOf(ColumnOrigin origin) {
    return origin.sources().stream()
        .filter(source -> !source.equals(origin.target()))
        .map(source -> Link.between(CardColumn.of(source), CardColumn.of(origin.target())));
  }
}
