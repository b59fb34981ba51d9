package dev.freshet.scenario.values;

import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.AnalysedStatement.Assignment;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.VariableIds;
import dev.freshet.diagnostic.Span;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.query.analysis.RowSource;
import dev.freshet.query.analysis.Term;
import dev.freshet.query.analysis.Term.Call;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.value.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a value back to the columns and fields that it was copied from, through every statement
 * of a design, and through the functions that leave a value recognisable.
 */
final class Origins {
  private static final int LONGEST_PATH = 10;
  private static final int FURTHEST_PIECE = 64;
  private static final Pattern KEEPS_FIRST =
      Pattern.compile(
          "[LR]?TRIM|UPPER|LOWER|NULLIF(ZERO)?|ZEROIFNULL|(REGEXP_)?REPLACE|TRANSLATE|LEFT|RIGHT|MIN(_BY)?|MAX(_BY)?|ANY_VALUE|MODE"
              + "|PRIOR|CONNECT_BY_ROOT|LAG|LEAD|(FIRST|LAST|NTH)_VALUE|(TRY_)?PARSE_(JSON|XML)|TO_(VARIANT|JSON|OBJECT|ARRAY)"
              + "|STRIP_NULL_VALUE|AS_(VARCHAR|CHAR|ARRAY|OBJECT)|FLATTEN\\.THIS");
  private static final Pattern MAKES_KEY =
      Pattern.compile("CONCAT(_WS)?|MD5.*|SHA\\d.*|HASH|(HEX|BASE64)_ENCODE");
  private static final Pattern KEEPS_ANY =
      Pattern.compile("COALESCE|NVL|IFNULL|GREATEST.*|LEAST.*");

  private final Map<ColumnId, List<Flow>> flows = new HashMap<>();
  private final Map<Object, Need> roots = new HashMap<>();
  private final Map<Term, Map<List<PathStep>, Found>> byTerm = new IdentityHashMap<>();
  private final Map<List<Object>, Found> byPlace = new HashMap<>();
  private final Map<AnalysedStatement, List<PathStep>> starts = new IdentityHashMap<>();

  private final RecordKinds kinds;

  /** A value that goes into a place, and the kind of record that it is taken from, if only one. */
  private record Flow(Term value, AnalysedStatement by, RecordKinds.@Nullable Kind kind) {}

  /** A field of the files that one statement reads. */
  record FileField(Span statement, String name) {}

  /**
   * Where a value comes from.
   *
   * @param places each with whether the value gets from there to here without a conversion
   * @param constants those that statements write into its places
   */
  record Found(
      SequencedMap<Need, Boolean> places,
      SequencedSet<Need> sources,
      SequencedSet<Term.Constant> constants) {
    Found() {
      this(new LinkedHashMap<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
    }

    void add(Found more, boolean unconverted) {
      if (more != this) {
        more.places.forEach(
            (need, direct) -> places.merge(need, direct && unconverted, Boolean::logicalOr));
        sources.addAll(more.sources);
        constants.addAll(more.constants);
      }
    }
  }

  Origins(DesignAnalysis analysis, RecordKinds kinds) {
    this.kinds = kinds;
    Map<RowSource, Optional<RecordKinds.Kind>> known = new IdentityHashMap<>();
    for (AnalysedStatement statement : analysis.statements()) {
      for (Assignment assignment : statement.assignments()) {
        flows
            .computeIfAbsent(assignment.target(), _ -> new ArrayList<>())
            .add(
                new Flow(
                    assignment.value(),
                    statement,
                    known.computeIfAbsent(assignment.rows(), kinds::of).orElse(null)));
      }
    }
  }

  /** The needs of columns by their {@link ColumnId}, and of files by their {@link FileField}. */
  Map<Object, Need> roots() {
    return roots;
  }

  Found of(Term value, AnalysedStatement statement) {
    return of(value, startIn(statement), statement);
  }

  /**
   * If everything that a statement writes is of one kind of record, so is everything that it reads.
   */
  private List<PathStep> startIn(AnalysedStatement statement) {
    return starts.computeIfAbsent(
        statement,
        _ -> {
          List<Optional<RecordKinds.Kind>> written =
              statement.analysis().writes().stream()
                  .map(write -> kinds.of(write.rows()))
                  .distinct()
                  .toList();
          return written.size() == 1
              ? narrowed(List.of(), written.getFirst().orElse(null))
              : List.of();
        });
  }

  private static List<PathStep> narrowed(List<PathStep> path, RecordKinds.@Nullable Kind kind) {
    return kind == null
        ? path
        : Stream.concat(Stream.of(new PathStep.OfKind(kind)), stepsIn(path).stream()).toList();
  }

  private static RecordKinds.@Nullable Kind kindIn(List<PathStep> path) {
    return !path.isEmpty() && path.getFirst() instanceof PathStep.OfKind(RecordKinds.Kind kind)
        ? kind
        : null;
  }

  private static List<PathStep> stepsIn(List<PathStep> path) {
    return kindIn(path) == null ? path : path.subList(1, path.size());
  }

  private Found of(Term value, List<PathStep> path, AnalysedStatement statement) {
    Map<List<PathStep>, Found> known = byTerm.computeIfAbsent(value, _ -> new HashMap<>());
    Found found = known.get(path);
    if (found == null) {
      found = new Found();
      // A value that is copied round in a circle finds what is known of it so far.
      known.put(path, found);
      if (path.size() <= LONGEST_PATH) {
        trace(value, path, statement, found);
      }
    }
    return found;
  }

  private void trace(Term value, List<PathStep> path, AnalysedStatement statement, Found found) {
    switch (value) {
      case Term.Constant constant when stepsIn(path).isEmpty() && constant.value() != null ->
          found.constants().add(constant);
      case Term.Column(_, _, Term definition) when definition != null ->
          found.add(of(definition, path, statement), true);
      case Term.Named _, Term.Choice _ ->
          value.inputs().forEach(input -> found.add(of(input, path, statement), true));
      case Call call when statement.placeOf(call).isEmpty() -> call(call, path, statement, found);
      default ->
          statement
              .placeOf(value)
              .ifPresent(place -> found.add(stored(place, path, statement), true));
    }
  }

  private Found stored(ColumnId place, List<PathStep> wanted, AnalysedStatement reader) {
    RecordKinds.Kind kind = kindIn(wanted);
    boolean byKind =
        kind != null
            && kind.marker().object().equals(place.object())
            && !stepsIn(wanted).isEmpty()
            && !flows.containsKey(place);
    List<PathStep> path = byKind ? wanted : stepsIn(wanted);
    boolean inFiles = place.object().family() == ObjectKind.STAGE;
    Object root = inFiles ? new FileField(reader.statement().span(), place.name()) : place;
    Found found = byPlace.get(List.of(root, path));
    if (found != null) {
      return found;
    }
    found = new Found();
    byPlace.put(List.of(root, path), found);
    Object record = inFiles ? reader.statement().span() : place.object();
    Need need = roots.computeIfAbsent(root, _ -> new Need(record, null)).at(path);
    found.places().put(need, true);
    List<Flow> incoming = inFiles ? List.of() : flowsInto(place);
    for (Flow flow : incoming) {
      found.add(of(flow.value(), narrowed(path, flow.kind()), flow.by()), true);
    }
    if (incoming.isEmpty() && !VariableIds.isVariable(place)) {
      found.sources().add(need);
    }
    return found;
  }

  /**
   * A table that is filled by {@code SELECT *} from a table with unknown columns is taken to have
   * the same columns.
   */
  private List<Flow> flowsInto(ColumnId place) {
    return Stream.concat(
            flows.getOrDefault(place, List.of()).stream(),
            flows.getOrDefault(new ColumnId(place.object(), ColumnId.UNLISTED), List.of()).stream()
                .filter(_ -> !flows.containsKey(place))
                .map(star -> new Flow(star.value().unlistedColumn(place.name()), star.by(), null)))
        .toList();
  }

  private void call(Call call, List<PathStep> path, AnalysedStatement statement, Found found) {
    List<Term> inputs = call.inputs();
    if (inputs.isEmpty()) {
      return;
    }
    List<PathStep> steps = stepsOf(call);
    List<PathStep> rest = stepsIn(path);
    if (!steps.isEmpty()) {
      found.add(
          of(
              inputs.getFirst(),
              narrowed(Stream.concat(steps.stream(), rest.stream()).toList(), kindIn(path)),
              statement),
          true);
    } else if (InputConversions.isConversion(call)) {
      boolean keepsText = call.type().kind() == SqlType.Kind.TEXT || call.type().isSemiStructured();
      found.add(of(inputs.getFirst(), path, statement), keepsText);
    } else if (!rest.isEmpty() && !piecesOf(call, rest.getFirst()).isEmpty()) {
      List<PathStep> inside = narrowed(rest.subList(1, rest.size()), kindIn(path));
      piecesOf(call, rest.getFirst())
          .forEach(piece -> found.add(of(piece, inside, statement), true));
    } else if (MAKES_KEY.matcher(call.function()).matches()) {
      // Nothing else that is asked of such a key can be met, but it differs where its parts do.
      for (Term part : inputs) {
        var sources = of(part, narrowed(List.of(), kindIn(path)), statement).sources();
        sources.forEach(source -> source.isWrittenInHex |= call.function().equals("HEX_ENCODE"));
        found.sources().addAll(sources);
      }
    } else {
      resultsOf(call).forEach(result -> found.add(of(result, path, statement), true));
    }
  }

  /** The inputs that a call may give as its result, more or less as they are. */
  static List<Term> resultsOf(Call call) {
    List<Term> inputs = call.inputs();
    return switch (call.function()) {
      case "IFF", "NVL2" -> inputs.subList(1, inputs.size());
      case Call.CASE -> branches(inputs);
      case Call.CASE_OF, "DECODE" -> branches(inputs.subList(1, inputs.size()));
      case String name when KEEPS_ANY.matcher(name).matches() -> inputs;
      case String name when KEEPS_FIRST.matcher(name).matches() || name.matches("SUBSTR(ING)?") ->
          inputs.subList(0, 1);
      default -> List.of();
    };
  }

  private static List<Term> branches(List<Term> testsAndResults) {
    int count = testsAndResults.size();
    return IntStream.range(0, count)
        .filter(i -> i % 2 == 1 || i == count - 1)
        .mapToObj(testsAndResults::get)
        .toList();
  }

  /** The path from a call's first input to its result, if the result is a part of that input. */
  static List<PathStep> stepsOf(Call call) {
    List<@Nullable Object> given = new ArrayList<>();
    call.inputs()
        .forEach(
            input -> given.add(input instanceof Term.Constant constant ? constant.value() : null));
    Object second = given.size() > 1 ? given.get(1) : null;
    String name = call.function();
    if (name.equals("FLATTEN.VALUE") || (name.equals("GET") && second instanceof Number)) {
      return List.of(new PathStep.Element());
    } else if (name.matches("GET(_IGNORE_CASE)?|XMLGET") && second instanceof String key) {
      return List.of(new PathStep.Key(key));
    } else if (name.matches("GET_PATH|JSON_EXTRACT_PATH_TEXT") && second instanceof String path) {
      return PathStep.along(path);
    } else if (name.matches("SPLIT_PART|STRTOK")
        && second instanceof String by
        && !by.isEmpty()
        && given.getLast() instanceof Long number) {
      return List.of(new PathStep.Part(by, Math.clamp(number, 1, FURTHEST_PIECE)));
    } else if (name.matches("(TRY_)?(HEX|BASE64)_DECODE.*|(TRY_)?TO_BINARY")
        && !String.valueOf(second).matches("(?i)UTF-?8")) {
      return List.of(
          new PathStep.Decoded(
              (name + second).toUpperCase(Locale.ROOT).contains("BASE64") ? "BASE64" : "HEX"));
    } else if (name.matches("SUBSTR(ING)?") && second instanceof Long from && from > 1) {
      return List.of(new PathStep.After(Math.clamp(from - 1, 1, FURTHEST_PIECE)));
    }
    return List.of();
  }

  /** The inputs that a call combines, one of which a path step extracts again. */
  private static List<Term> piecesOf(Call call, PathStep step) {
    List<Term> inputs = call.inputs();
    if (step instanceof PathStep.Key(String key)
        && call.function().startsWith("OBJECT_CONSTRUCT")) {
      return IntStream.range(0, inputs.size() / 2)
          .filter(i -> inputs.get(2 * i) instanceof Term.Constant name && key.equals(name.value()))
          .mapToObj(i -> inputs.get(2 * i + 1))
          .toList();
    } else if (step instanceof PathStep.Element
        && call.function().matches("ARRAY_?(CONSTRUCT.*|AGG)")) {
      return call.kind() == Term.Kind.PLAIN ? inputs : inputs.subList(0, 1);
    }
    return List.of();
  }
}
