package dev.freshet.query.function;

import dev.freshet.query.analysis.Term;
import dev.freshet.query.function.aggregate.AggregateFunctions;
import dev.freshet.query.function.aggregate.EstimateFunctions;
import dev.freshet.query.function.aggregate.SketchFunctions;
import dev.freshet.query.function.aggregate.StatisticalFunctions;
import dev.freshet.query.function.aggregate.WindowFunctions;
import dev.freshet.query.function.declare.AggregateFunction;
import dev.freshet.query.function.declare.FunctionDeclaration;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.query.function.declare.ScalarFunction;
import dev.freshet.query.function.declare.Signature;
import dev.freshet.query.function.declare.WindowFunction;
import dev.freshet.query.function.scalar.BitFunctions;
import dev.freshet.query.function.scalar.ClockFunctions;
import dev.freshet.query.function.scalar.ColumnDescriptions;
import dev.freshet.query.function.scalar.ConditionalFunctions;
import dev.freshet.query.function.scalar.ConversionFunctions;
import dev.freshet.query.function.scalar.DateFunctions;
import dev.freshet.query.function.scalar.GeneratorFunctions;
import dev.freshet.query.function.scalar.NumericFunctions;
import dev.freshet.query.function.text.CipherFunctions;
import dev.freshet.query.function.text.HashFunctions;
import dev.freshet.query.function.text.NetworkFunctions;
import dev.freshet.query.function.text.PatternFunctions;
import dev.freshet.query.function.text.SearchFunctions;
import dev.freshet.query.function.text.TextFunctions;
import dev.freshet.query.function.variant.ArrayFunctions;
import dev.freshet.query.function.variant.LambdaFunctions;
import dev.freshet.query.function.variant.ObjectFunctions;
import dev.freshet.query.function.variant.VariantFunctions;
import dev.freshet.query.function.variant.XmlFunctions;
import dev.freshet.value.Conventions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The built-in functions, by upper-case name. */
public final class Functions {
  private record Category(String name, List<? extends FunctionDeclaration> functions) {}

  private static final List<Category> CATEGORIES =
      List.of(
          new Category("Conditional", ConditionalFunctions.ALL),
          new Category("Text", TextFunctions.ALL),
          new Category("Patterns", PatternFunctions.ALL),
          new Category("Search and likeness", SearchFunctions.ALL),
          new Category("Addresses", NetworkFunctions.ALL),
          new Category("Numbers", NumericFunctions.ALL),
          new Category("Bits", BitFunctions.ALL),
          new Category("Making dates and times", ClockFunctions.ALL),
          new Category("Dates and times", DateFunctions.ALL),
          new Category("Conversion", ConversionFunctions.ALL),
          new Category("Hashing and encoding", HashFunctions.ALL),
          new Category("Encryption and compression", CipherFunctions.ALL),
          new Category("Generators", GeneratorFunctions.ALL),
          new Category("Variants", VariantFunctions.ALL),
          new Category("Objects", ObjectFunctions.ALL),
          new Category("Arrays", ArrayFunctions.ALL),
          new Category("Lambdas", LambdaFunctions.ALL),
          new Category("XML", XmlFunctions.ALL),
          new Category("Files", ColumnDescriptions.ALL),
          new Category("Aggregate", AggregateFunctions.ALL),
          new Category("Statistics", StatisticalFunctions.ALL),
          new Category("Estimates", EstimateFunctions.ALL),
          new Category("Sketches and bitmaps", SketchFunctions.ALL),
          new Category("Window", WindowFunctions.ALL));

  private static final Map<String, FunctionDeclaration> BY_NAME =
      CATEGORIES.stream()
          .flatMap(category -> category.functions.stream())
          .flatMap(function ->
              Stream.concat(Stream.of(function.signature().name()), function.aliases().stream())
                  .map(name -> Map.entry(name, function)))
          .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

  private Functions() {}

  public static @Nullable ScalarFunction scalar(String name) {
    return BY_NAME.get(name) instanceof ScalarFunction function ? function : null;
  }

  /** The same in a session, where a name that says just TIMESTAMP follows that type's mapping. */
  public static @Nullable ScalarFunction scalar(String name, Conventions conventions) {
    return switch (name) {
      case "TO_TIMESTAMP", "TRY_TO_TIMESTAMP" ->
          scalar(name.replace("TIMESTAMP", conventions.timestampKind().name()));
      case "TIMESTAMP_FROM_PARTS", "TIMESTAMPFROMPARTS" ->
          scalar(conventions.timestampKind() + "_FROM_PARTS");
      default -> scalar(name);
    };
  }

  public static @Nullable AggregateFunction aggregate(String name) {
    return BY_NAME.get(name) instanceof AggregateFunction function ? function : null;
  }

  public static @Nullable WindowFunction window(String name) {
    return BY_NAME.get(name) instanceof WindowFunction function ? function : null;
  }

  /** What a built-in that is called without OVER depends on, beside its arguments. */
  public static Term.Kind kindOf(String name, int arguments) {
    return switch (BY_NAME.get(name)) {
      case AggregateFunction _ -> Term.Kind.AGGREGATE;
      case ScalarDeclaration scalar
          when scalar.isVolatile() && ClockFunctions.ALL.contains(scalar) ->
          Term.Kind.CLOCK;
      // A UUID for a name is the same each time.
      case ScalarDeclaration scalar
          when scalar.isVolatile() && !(name.equals("UUID_STRING") && arguments == 2) ->
          Term.Kind.CHANCE;
      case null, default -> Term.Kind.PLAIN;
    };
  }

  /** A name in upper case if that is a built-in's, since those are found even when quoted. */
  public static String builtInName(String name) {
    String folded = name.toUpperCase(Locale.ROOT);
    return BY_NAME.containsKey(folded) ? folded : name;
  }

  /** Every function, by category. */
  public static List<FunctionInfo> all() {
    return CATEGORIES.stream()
        .flatMap(category -> category.functions.stream().map(function -> info(function, category)))
        .toList();
  }

  /** Whether Snowflake has a built-in of this name, simulated or not. */
  public static boolean isKnownToSnowflake(String name) {
    return BY_NAME.containsKey(name) || UnsimulatedFunctions.contains(name);
  }

  /** Whether a name as written means a function of Snowflake's own, Cortex included. */
  public static boolean isSnowflakes(List<String> name) {
    return isKnownToSnowflake(String.join(".", name))
        || name.getFirst().startsWith("SYSTEM$")
        || (name.size() > 2 && name.getFirst().equals("SNOWFLAKE"));
  }

  private static FunctionInfo info(FunctionDeclaration function, Category category) {
    Signature signature = function.signature();
    boolean isVolatile = function instanceof ScalarFunction scalar && scalar.isVolatile();
    return new FunctionInfo(
        signature.name(),
        function.aliases(),
        category.name,
        signature.text(),
        function.doc(),
        isVolatile);
  }
}
