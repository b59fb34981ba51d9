package dev.freshet.query.function.variant;

import static dev.freshet.query.function.declare.FunctionParameter.ARRAY;
import static dev.freshet.query.function.declare.FunctionParameter.BOOLEAN;
import static dev.freshet.query.function.declare.FunctionParameter.ENVIRONMENT;
import static dev.freshet.query.function.declare.FunctionParameter.INTEGER;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.FunctionParameter.VARIANT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;
import static dev.freshet.query.function.variant.VariantElement.ELEMENT;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.expr.ConstantFolding;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.function.declare.Overload;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.JsonNull;
import dev.freshet.value.SqlType;
import dev.freshet.value.Values;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions that make, search and change arrays. Positions count from 0. */
public final class ArrayFunctions {
  /** More elements than this cannot fit in a value of 16 MB. */
  private static final int MAX_ELEMENTS = SqlType.MAX_TEXT_LENGTH / 2;

  public static final List<ScalarDeclaration> ALL =
      List.of(
          scalar("ARRAY_CONSTRUCT([value, ...])", "An array of the arguments.")
              .binder(ArrayFunctions::construct),
          scalar(
                  "ARRAY_CONSTRUCT_COMPACT([value, ...])",
                  "An array of the arguments that are not NULL.")
              .binder(arguments ->
                  Operators.strict(
                      SqlType.ARRAY,
                      construct(arguments),
                      array -> keeping((VariantArray) array, element -> element.value() != null))),
          scalar(
                  "ARRAY_GENERATE_RANGE(start, stop [, step])",
                  "An array of the whole numbers from start up to, but without, stop.")
              .form(ReturnTypes.ARRAY, INTEGER, INTEGER, INTEGER.orElse(1L), ArrayFunctions::range),
          scalar("ARRAY_SIZE(array)", "The number of elements, or NULL for anything but an array.")
              .form(
                  ReturnTypes.COUNT,
                  VARIANT,
                  value -> value instanceof VariantArray array ? array.size() : null),
          scalar("ARRAY_APPEND(array, value)", "The array with a value at its end.")
              .form(
                  ReturnTypes.ARRAY,
                  ARRAY,
                  ELEMENT,
                  (array, element) -> insert(array, array.size(), element)),
          scalar("ARRAY_PREPEND(array, value)", "The array with a value at its start.")
              .form(
                  ReturnTypes.ARRAY, ARRAY, ELEMENT, (array, element) -> insert(array, 0, element)),
          scalar(
                  "ARRAY_INSERT(array, position, value)",
                  "The array with a value put in. A negative position counts from the end.")
              .form(ReturnTypes.ARRAY, ARRAY, INTEGER, ELEMENT, ArrayFunctions::insert),
          scalar("ARRAY_CAT(first, second)", "One array after the other.")
              .form(ReturnTypes.ARRAY, ARRAY, ARRAY, ArrayFunctions::concat),
          scalar(
                  "ARRAY_SLICE(array, from, to)",
                  "The elements from one position up to, but without, another.")
              .form(ReturnTypes.ARRAY, ARRAY, INTEGER, INTEGER, ArrayFunctions::slice),
          scalar("ARRAY_COMPACT(array)", "The array without nulls of either kind.")
              .form(ReturnTypes.ARRAY, ARRAY, array -> keeping(array, ArrayFunctions::isPresent)),
          scalar("ARRAY_DISTINCT(array)", "The array without duplicates.")
              .form(ReturnTypes.ARRAY, ARRAY, ArrayFunctions::distinct),
          scalar("ARRAY_REMOVE(array, value)", "The array without the elements that equal a value.")
              .form(
                  ReturnTypes.ARRAY,
                  ARRAY,
                  ELEMENT,
                  (array, unwanted) ->
                      unwanted.value() == null
                          ? null
                          : keeping(array, element -> !element.key().equals(unwanted.key()))),
          scalar(
                  "ARRAY_REMOVE_AT(array, position)",
                  "The array without one element. A negative position counts from the end.")
              .form(ReturnTypes.ARRAY, ARRAY, INTEGER, ArrayFunctions::removeAt),
          scalar("ARRAY_REVERSE(array)", "The elements in reverse order.")
              .form(
                  ReturnTypes.ARRAY,
                  ARRAY,
                  array -> array(elements(array).toList().reversed().stream())),
          scalar("ARRAY_SORT(array [, ascending, nulls_first])", "The elements in order.")
              .form(
                  ReturnTypes.ARRAY,
                  ARRAY,
                  BOOLEAN.orElse(true),
                  (array, ascending) -> sort(array, ascending, !ascending))
              .form(ReturnTypes.ARRAY, ARRAY, BOOLEAN, BOOLEAN, ArrayFunctions::sort),
          scalar("ARRAY_FLATTEN(arrays)", "The elements of an array of arrays, in one.")
              .form(ReturnTypes.ARRAY, ARRAY, ArrayFunctions::flatten),
          scalar("ARRAY_CONTAINS(value, array)", "Whether an element equals the value.")
              .form(ReturnTypes.BOOLEAN, ELEMENT, ARRAY, ArrayFunctions::contains),
          scalar("ARRAY_POSITION(value, array)", "Where the value first occurs, or NULL.")
              .form(ReturnTypes.COUNT, ELEMENT, ARRAY, ArrayFunctions::position),
          scalar("ARRAYS_OVERLAP(first, second)", "Whether two arrays share an element.")
              .form(
                  ReturnTypes.BOOLEAN,
                  ARRAY,
                  ARRAY,
                  (first, second) -> matched(first, second, true).size() > 0),
          scalar(
                  "ARRAY_INTERSECTION(first, second)",
                  "The elements that are in both, as often as both have them.")
              .form(
                  ReturnTypes.ARRAY, ARRAY, ARRAY, (first, second) -> matched(first, second, true)),
          scalar(
                  "ARRAY_EXCEPT(first, second)",
                  "The first array, less one occurrence of each element of the second.")
              .form(
                  ReturnTypes.ARRAY,
                  ARRAY,
                  ARRAY,
                  (first, second) -> matched(first, second, false)),
          scalar(
                  "ARRAYS_ZIP(array, ...)",
                  "An array of objects that hold the arrays' first elements, their second ones, and"
                      + " so on.")
              .binder(arguments ->
                  new Overload(
                          ReturnTypes.ARRAY,
                          Collections.nCopies(arguments.size(), ARRAY),
                          ArrayFunctions::zip)
                      .bind(arguments)),
          scalar("ARRAY_REPEAT(value, times)", "An array of one value, several times over.")
              .form(
                  ReturnTypes.ARRAY,
                  ELEMENT,
                  INTEGER,
                  (element, times) -> array(Collections.nCopies(limited(times), element).stream())),
          scalar("ARRAY_MIN(array)", "The smallest element that is not NULL.")
              .form(ReturnTypes.VARIANT, ARRAY, array -> sort(array, true, false).get(0)),
          scalar("ARRAY_MAX(array)", "The largest element that is not NULL.")
              .form(ReturnTypes.VARIANT, ARRAY, array -> sort(array, false, false).get(0)),
          scalar(
                  "ARRAY_TO_STRING(array, separator)",
                  "The elements as text, joined. A null adds nothing between its separators.")
              .form(ReturnTypes.TEXT, ARRAY, TEXT, ENVIRONMENT, ArrayFunctions::join));

  private ArrayFunctions() {}

  static Operand construct(List<Operand> arguments) {
    Evaluator[] sources = Operators.evaluators(arguments);
    return ConstantFolding.foldOver(
        arguments,
        new Operand(
            SqlType.ARRAY,
            (row, environment) ->
                VariantArray.of(Arrays.asList(Operators.evaluateAll(sources, row, environment)))));
  }

  public static VariantArray distinct(VariantArray array) {
    Set<VariantElement> seen = new HashSet<>();
    return keeping(array, element -> seen.add(element.key()));
  }

  /** The elements of one array that have, or lack, a partner of their own in another. */
  public static VariantArray matched(VariantArray array, VariantArray other, boolean wanted) {
    Map<VariantElement, Integer> unmatched = new HashMap<>();
    elements(other).forEach(element -> unmatched.merge(element.key(), 1, Integer::sum));
    return keeping(
        array, element -> (unmatched.merge(element.key(), -1, Integer::sum) >= 0) == wanted);
  }

  public static VariantArray concat(VariantArray first, VariantArray second) {
    return array(Stream.concat(elements(first), elements(second)));
  }

  private static Stream<VariantElement> elements(VariantArray array) {
    return IntStream.range(0, array.size()).mapToObj(i -> new VariantElement(array.get(i)));
  }

  private static VariantArray array(Stream<VariantElement> elements) {
    List<@Nullable Object> values = new ArrayList<>();
    elements.forEachOrdered(element -> values.add(element.value()));
    return VariantArray.of(values);
  }

  private static VariantArray keeping(VariantArray array, Predicate<VariantElement> wanted) {
    return array(elements(array).filter(wanted));
  }

  private static boolean isPresent(VariantElement element) {
    return element.value() != null && element.value() != JsonNull.INSTANCE;
  }

  private static VariantArray range(long start, long stop, long step) {
    if (step == 0) {
      throw ErrorCode.EXECUTION.error("The step of ARRAY_GENERATE_RANGE must not be 0");
    }
    return VariantArray.of(
        LongStream.range(0, limited(Math.ceilDiv(stop - start, step)))
            .mapToObj(i -> start + i * step)
            .toList());
  }

  private static VariantArray insert(VariantArray array, long position, VariantElement element) {
    long index = fromStart(array, position);
    int gap = limited(index < 0 ? -index - 1 : index - array.size());
    List<VariantElement> result = new ArrayList<>(elements(array).toList());
    result.addAll(
        index < 0 ? 0 : result.size(), Collections.nCopies(gap, new VariantElement(null)));
    result.add((int) Math.max(index, 0), element);
    return array(result.stream());
  }

  private static VariantArray slice(VariantArray array, long from, long to) {
    int start = Math.clamp(fromStart(array, from), 0, array.size());
    return VariantArray.of(
        array.toList().subList(start, Math.clamp(fromStart(array, to), start, array.size())));
  }

  private static VariantArray removeAt(VariantArray array, long position) {
    long index = fromStart(array, position);
    return index < 0
        ? array
        : concat(slice(array, 0, index), slice(array, index + 1, array.size()));
  }

  private static VariantArray sort(VariantArray array, boolean ascending, boolean nullsFirst) {
    Comparator<Object> order = Values::compare;
    VariantArray sorted =
        VariantArray.of(
            elements(array)
                .flatMap(element -> Stream.ofNullable(element.value()))
                .sorted(ascending ? order : order.reversed())
                .toList());
    VariantArray nulls = keeping(array, element -> element.value() == null);
    return nullsFirst ? concat(nulls, sorted) : concat(sorted, nulls);
  }

  /** Arrays that are all empty give one empty object. */
  private static VariantArray zip(Object[] arrays) {
    int longest = Stream.of(arrays).mapToInt(array -> ARRAY.read(array).size()).max().orElse(0);
    List<String> keys =
        IntStream.rangeClosed(1, arrays.length).mapToObj(place -> "$" + place).toList();
    var shapes = new VariantObject.Shapes();
    List<VariantObject> zipped =
        IntStream.range(0, longest)
            .mapToObj(i ->
                shapes.object(
                    keys,
                    Stream.of(arrays)
                        .<Object>map(array ->
                            requireNonNullElse(ARRAY.read(array).get(i), JsonNull.INSTANCE))
                        .toList()))
            .toList();
    return VariantArray.of(longest == 0 ? List.of(VariantObject.of(Map.of())) : zipped);
  }

  public static @Nullable VariantArray flatten(VariantArray arrays) {
    List<@Nullable Object> flat = new ArrayList<>();
    for (Object inner : arrays.toList()) {
      if (inner == null) {
        return null;
      }
      if (!(inner instanceof VariantArray array)) {
        throw ErrorCode.EXECUTION.error(
            "Not an array: 'Input argument to ARRAY_FLATTEN is not an array of arrays'");
      }
      flat.addAll(array.toList());
    }
    return VariantArray.of(flat);
  }

  private static @Nullable Boolean contains(VariantElement wanted, VariantArray array) {
    boolean found = position(wanted, array) != null;
    return (!found && wanted.value() == null) ? null : found;
  }

  private static @Nullable Integer position(VariantElement wanted, VariantArray array) {
    int index = elements(array).map(VariantElement::key).toList().indexOf(wanted.key());
    return index < 0 ? null : index;
  }

  private static String join(VariantArray array, String separator, Environment environment) {
    return elements(array)
        .map(element ->
            isPresent(element)
                ? environment
                    .conventions()
                    .text(requireNonNull(element.value()), SqlType.VARIANT, environment.zone())
                : "")
        .collect(joining(separator));
  }

  private static long fromStart(VariantArray array, long position) {
    return position < 0 ? array.size() + position : position;
  }

  private static int limited(long size) {
    if (size > MAX_ELEMENTS) {
      throw SqlException.unsupported("an array of more than " + MAX_ELEMENTS + " elements");
    }
    return (int) Math.max(size, 0);
  }
}
