package dev.freshet.scenario.values;

import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.query.analysis.Analysis;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.analysis.Term.Call;
import dev.freshet.sql.tree.Dml;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.color.GreedyColoring;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;

/**
 * Generates matching values for the columns that a pipeline joins or merges on. Row n of every feed
 * has the key n, so that each row finds one partner in a join and no MERGE sees a key twice.
 */
final class JoinKeys {
  /** How many rows before its child a parent comes, where a table is joined to itself. */
  private static final int GENERATION = 3;

  private static final int MOST_WORDS = 150;
  private static final int MOST_PAIRS = 400;

  private final Origins origins;
  private final Graph<Need, DefaultEdge> joined = new SimpleGraph<>(DefaultEdge.class);
  private final Graph<Need, DefaultEdge> selfJoined = new SimpleGraph<>(DefaultEdge.class);
  private final Map<Need, SequencedSet<String>> lookedUp = new HashMap<>();
  private final List<List<Need>> mergeKeys = new ArrayList<>();
  private final RecordKinds kinds;
  private final Set<Need> unique = new HashSet<>();
  private final Set<Need> mergedOn = new HashSet<>();

  JoinKeys(Origins origins, RecordKinds kinds) {
    this.origins = origins;
    this.kinds = kinds;
  }

  int kindsIn(Object record) {
    return markerOf(record).map(marker -> marker.words.size()).orElse(1);
  }

  private Optional<Need> markerOf(Object record) {
    return kinds
        .markerOf(record)
        .map(origins.roots()::get)
        .filter(marker -> !marker.words.isEmpty());
  }

  boolean isMergedOn(Need need) {
    return mergedOn.contains(need);
  }

  void read(AnalysedStatement statement) {
    for (Term part : Term.partsOf(statement.analysis().conditions())) {
      if (part instanceof Call call && isEquality(call)) {
        join(
            origins.of(call.inputs().getFirst(), statement),
            origins.of(call.inputs().getLast(), statement));
      }
    }
    for (Analysis.Write write : statement.analysis().writes()) {
      if (statement.statement() instanceof Dml.Merge) {
        readMergeKey(write, statement);
      }
    }
  }

  private static boolean isEquality(Call call) {
    return call.function().matches("EQUAL|EQUAL_NULL|NOT_DISTINCT")
        && call.inputs().size() == 2
        && call.inputs().stream().noneMatch(Term.Constant.class::isInstance);
  }

  private void join(Origins.Found left, Origins.Found right) {
    lookUp(left, right);
    lookUp(right, left);
    if (left.sources().size() * right.sources().size() > MOST_PAIRS) {
      return;
    }
    for (Need one : left.sources()) {
      for (Need other : right.sources()) {
        if (one != other) {
          Graphs.addEdgeWithVertices(joined, one, other);
          if (one.record.equals(other.record)
              && Objects.equals(one.kind, other.kind)
              && !left.sources().contains(other)
              && !right.sources().contains(one)) {
            Graphs.addEdgeWithVertices(selfJoined, one, other);
          }
        }
      }
    }
  }

  /** If a lookup table holds only constants, those are the values that a join will find in it. */
  private void lookUp(Origins.Found value, Origins.Found table) {
    for (Need need :
        table.sources().isEmpty() && !table.constants().isEmpty()
            ? value.sources()
            : List.<Need>of()) {
      joined.addVertex(need);
      table
          .constants()
          .forEach(constant ->
              MadeUpValues.literal(constant)
                  .ifPresent(lookedUp.computeIfAbsent(need, _ -> new LinkedHashSet<>())::add));
    }
  }

  private void readMergeKey(Analysis.Write write, AnalysedStatement statement) {
    RowSource pairs =
        write.rows() instanceof RowSource.Filter clause ? clause.input() : write.rows();
    if (pairs instanceof RowSource.Join on) {
      List<Term> compared =
          Term.partsOf(on.conditions()).stream()
              .filter(part -> part instanceof Call call && isEquality(call))
              .flatMap(equality -> equality.inputs().stream())
              .toList();
      List<Origins.Found> sides =
          compared.stream().map(side -> origins.of(side, statement)).toList();
      sides.forEach(side -> mergedOn.addAll(side.places().keySet()));
      List<Need> parts =
          sides.stream().flatMap(side -> side.sources().stream()).distinct().toList();
      if (mergesTotals(on, compared, statement)) {
        parts.forEach(part -> part.isRequired = true);
      } else {
        mergeKeys.add(parts);
      }
    }
  }

  /** A MERGE of totals by its own key sees no key twice, and is only tested by keys that repeat. */
  private static boolean mergesTotals(
      RowSource.Join on, List<Term> compared, AnalysedStatement statement) {
    List<Term> matched = compared.stream().map(Term::unnamed).toList();
    return statement.analysis().calls().stream()
            .anyMatch(call ->
                call.kind() == Term.Kind.AGGREGATE && call.function().matches("SUM|COUNT(_IF)?"))
        && on.inputs().stream()
            .anyMatch(side ->
                side instanceof RowSource.Group group
                    && group.keys().stream()
                        .allMatch(key -> matched.stream().anyMatch(term -> term == key.unnamed())));
  }

  void assign() {
    mergeKeys.forEach(this::chooseUnique);
    Map<Need, Integer> generations = new GreedyColoring<>(selfJoined).getColoring().getColors();
    for (Set<Need> partners : new ConnectivityInspector<>(joined).connectedSets()) {
      assign(joined.vertexSet().stream().filter(partners::contains).toList(), generations);
    }
    for (Need column : origins.roots().values()) {
      markerOf(column.record)
          .ifPresent(marker -> {
            marker.key = inTurn(List.copyOf(marker.words), MadeUpValues.ROW_NUMBER);
            column.kindOfRow = column.kinds.isEmpty() ? null : marker.key;
          });
    }
  }

  /** It is enough that one part of a MERGE's key is unique. */
  private void chooseUnique(List<Need> parts) {
    List<Need> free =
        parts.stream().filter(part -> isCountable(part) && part.words.isEmpty()).toList();
    List<Need> chosen = free.isEmpty() ? parts.stream().limit(1).toList() : free;
    chosen.forEach(joined::addVertex);
    unique.addAll(chosen);
  }

  private void assign(List<Need> partners, Map<Need, Integer> generations) {
    List<String> words =
        partners.stream()
            .flatMap(need ->
                Stream.concat(
                    lookedUp.getOrDefault(need, new LinkedHashSet<>()).stream(),
                    need.words.stream()))
            .distinct()
            .filter(
                word -> partners.stream().allMatch(need -> MadeUpValues.fits(word, need.type())))
            .limit(MOST_WORDS)
            .toList();
    int digits =
        partners.stream()
            .filter(JoinKeys::isCountable)
            .mapToInt(need -> need.type().wholeDigits())
            .filter(count -> count > 0)
            .min()
            .orElse(SqlType.MAX_PRECISION);
    boolean staysUnique = partners.stream().anyMatch(unique::contains);
    boolean isTime = partners.stream().anyMatch(need -> need.type().isTemporal());
    for (Need need : partners) {
      need.isRequired = true;
      String number = numberOf(need, generations.getOrDefault(need, 0));
      number = digits < 6 ? "MOD(" + number + ", " + Math.powExact(10L, digits) + ")" : number;
      if (isTime) {
        need.key =
            staysUnique && need.type().isTemporal() ? MadeUpValues.daysAgo(number, need) : null;
      } else if (isCountable(need) && !need.takesOnlyItsWords) {
        // Reusing the words would repeat a MERGE's key, or create a loop in a hierarchy.
        boolean repeats =
            !unique.contains(need)
                && !selfJoined.containsVertex(need)
                && (!staysUnique || !need.words.isEmpty() || lookedUp.containsKey(need));
        need.key =
            words.isEmpty() ? number : repeats ? inTurn(words, number) : firstThen(words, number);
      }
    }
  }

  /**
   * Records of several kinds that share a payload column take turns, and each kind counts for
   * itself.
   */
  private String numberOf(Need need, int generation) {
    String number =
        need.kind == null
            ? MadeUpValues.ROW_NUMBER
            : "CEIL(" + MadeUpValues.ROW_NUMBER + " / " + kindsIn(need.record) + ")";
    return generation == 0 ? number : "(" + number + " - " + GENERATION * generation + ")";
  }

  private static boolean isCountable(Need need) {
    return need.isPlain()
        && (need.type().isNumeric()
            || need.type().kind() == SqlType.Kind.TEXT
            || need.type().kind() == SqlType.Kind.VARIANT);
  }

  private static String inTurn(List<String> words, String number) {
    return MadeUpValues.decode("MOD(ABS(" + number + " - 1), " + words.size() + ") + 1", words)
        + ")";
  }

  private static String firstThen(List<String> words, String number) {
    // A word that is a number would collide with the counter later.
    List<String> texts = words.stream().filter(word -> word.matches("'.*\\D.*'")).toList();
    return texts.isEmpty()
        ? number
        : MadeUpValues.decode(number, texts) + ", TO_CHAR(" + number + "))";
  }
}
