package dev.freshet.query.function.variant;

import static dev.freshet.query.function.declare.FunctionParameter.ARRAY;
import static dev.freshet.query.function.declare.FunctionParameter.BOOLEAN;
import static dev.freshet.query.function.declare.FunctionParameter.OBJECT;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;
import static dev.freshet.query.function.variant.VariantElement.ELEMENT;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.expr.Environment;
import dev.freshet.query.expr.Evaluator;
import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Operators;
import dev.freshet.query.function.declare.Overload;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.JsonNull;
import dev.freshet.value.SqlType;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import dev.freshet.value.Variants;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Functions that make and change objects. */
public final class ObjectFunctions {
  public static final List<ScalarDeclaration> ALL =
      List.of(
          scalar(
                  "OBJECT_CONSTRUCT([key, value, ...])",
                  "An object of the pairs in which neither side is NULL.")
              .binder(arguments -> construct(arguments, null)),
          scalar(
                  "OBJECT_CONSTRUCT_KEEP_NULL([key, value, ...])",
                  "An object of the pairs, with JSON's null for a NULL value.")
              .binder(arguments -> construct(arguments, JsonNull.INSTANCE)),
          scalar(
                  "OBJECT_INSERT(object, key, value [, update])",
                  "The object with one more field. Replacing a field needs update to be TRUE.")
              .form(
                  ReturnTypes.OBJECT,
                  OBJECT,
                  ELEMENT,
                  ELEMENT,
                  BOOLEAN.orElse(false),
                  ObjectFunctions::insert),
          scalar("OBJECT_DELETE(object, key, ...)", "The object without some keys.")
              .binder(arguments -> select(arguments, false)),
          scalar(
                  "OBJECT_PICK(object, key, ...)",
                  "The object with only some keys, which may come as an array.")
              .binder(arguments -> select(arguments, true)),
          scalar("OBJECT_KEYS(object)", "An array of the keys.")
              .form(ReturnTypes.ARRAY, OBJECT, object -> VariantArray.of(object.keys())),
          scalar(
                  "ARRAYS_TO_OBJECT(keys, values)",
                  "An object from an array of keys and one of values.")
              .form(ReturnTypes.OBJECT, ARRAY, ARRAY, ObjectFunctions::zip));

  private ObjectFunctions() {}

  /** The keys that all objects made by one statement share. */
  static VariantObject.Shapes shapes(Environment environment) {
    return environment.statementState(VariantObject.Shapes.class, VariantObject.Shapes::new);
  }

  private static @Nullable Operand construct(List<Operand> arguments, @Nullable Object forNull) {
    if (arguments.size() % 2 != 0) {
      throw ErrorCode.TOO_FEW_ARGUMENTS.error(
          "not enough arguments for function [OBJECT_CONSTRUCT], expected "
              + (arguments.size() + 1)
              + ", got "
              + arguments.size());
    }
    Evaluator[] sources = Operators.evaluators(arguments);
    for (int i = 0; i < sources.length; i += 2) {
      if (arguments.get(i).type().isNumeric() || !TEXT.accepts().test(arguments.get(i).type())) {
        return null;
      }
      sources[i] = TEXT.coercion().apply(arguments.get(i)).evaluator();
    }
    return new Operand(
        SqlType.OBJECT,
        (row, environment) -> {
          List<String> keys = new ArrayList<>();
          List<Object> values = new ArrayList<>();
          for (int i = 0; i < sources.length; i += 2) {
            Object given = sources[i + 1].evaluate(row, environment);
            Object value = given == null ? forNull : given;
            if (value != null && sources[i].evaluate(row, environment) instanceof String key) {
              keys.add(key);
              values.add(value);
            }
          }
          return shapes(environment).object(keys, values);
        });
  }

  private static VariantObject insert(
      VariantObject object, VariantElement key, VariantElement element, boolean update) {
    Object given = key.value();
    if (given == null) {
      return object;
    }
    String name = key(given);
    Map<String, Object> fields = object.toMap();
    if (fields.remove(name) != null && !update) {
      throw VariantObject.duplicateKey(name);
    }
    Object value = element.value();
    if (value != null) {
      fields.put(name, value);
    }
    return VariantObject.of(fields);
  }

  private static @Nullable Operand select(List<Operand> arguments, boolean keep) {
    List<Operand> keys = arguments.subList(1, arguments.size());
    boolean comeAsArray = keys.size() == 1 && keys.getFirst().type().kind() == SqlType.Kind.ARRAY;
    Overload form =
        Overload.of(
            ReturnTypes.OBJECT,
            OBJECT,
            ARRAY,
            (object, names) -> {
              List<@Nullable Object> named = names.toList();
              Map<String, Object> fields = object.toMap();
              fields.keySet().removeIf(key -> named.contains(key) != keep);
              return VariantObject.of(fields);
            });
    return form.bind(
        List.of(
            arguments.getFirst(), comeAsArray ? keys.getFirst() : ArrayFunctions.construct(keys)));
  }

  private static VariantObject zip(VariantArray keys, VariantArray values) {
    if (keys.size() != values.size()) {
      throw ErrorCode.EXECUTION.error(
          "Key array and value array had unequal lengths in ARRAYS_TO_OBJECT");
    }
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      Object key = keys.get(i);
      if (key != null
          && fields.put(key(key), requireNonNullElse(values.get(i), JsonNull.INSTANCE)) != null) {
        throw VariantObject.duplicateKey(key(key));
      }
    }
    return VariantObject.of(fields);
  }

  private static String key(Object value) {
    if (value instanceof String key) {
      return key;
    }
    throw ErrorCode.BAD_VARIANT_CAST.error(
        "The key of an object must be a string, not " + Variants.typeOf(value));
  }
}
