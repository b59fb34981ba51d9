package dev.freshet.account.javascript;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.run.TypedValue;
import dev.freshet.value.Bytes;
import dev.freshet.value.Casts;
import dev.freshet.value.JsonNull;
import dev.freshet.value.Numbers;
import dev.freshet.value.SqlType;
import dev.freshet.value.Types;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Takes SQL values from a script. */
final class FromJavaScript {
  private static final int DEEPEST = 400;
  private static final double LARGEST_EXACT = 1L << 53;

  private final ScriptContext sandbox;

  FromJavaScript(ScriptContext sandbox) {
    this.sandbox = sandbox;
  }

  /** A value that a script returned. JavaScript itself converts to text, numbers and truth. */
  @Nullable Object as(SqlType type, Value value) {
    if (value.isNull()) {
      return type.kind() == SqlType.Kind.VARIANT ? variant(value, 0) : null;
    }
    Object held =
        switch (type.kind()) {
          case TEXT ->
              value.isString() ? value.asString() : sandbox.helper("text", value).asString();
          case FLOAT, NUMBER ->
              (value.fitsInDouble() ? value : sandbox.helper("number", value)).asDouble();
          case BOOLEAN -> sandbox.helper("truth", value).asBoolean();
          default -> type.isTemporal() && value.isInstant() ? time(value) : variant(value, 0);
        };
    return Casts.cast(held, Types.of(held), type, sandbox.zone());
  }

  TypedValue bind(Value value) {
    if (value.isHostObject()) {
      return value.asHostObject();
    }
    Object held = value.isNull() ? null : variant(value, 0);
    return new TypedValue(
        switch (held) {
          case String _ -> SqlType.TEXT;
          case Long _ -> SqlType.INTEGER;
          case null, default -> Types.of(held);
        },
        held);
  }

  /** An SfDate that has not changed keeps its nanoseconds and its zone. */
  private @Nullable Object time(Value date) {
    Value original = sandbox.helper("originalOf", date);
    return original.isNull() ? date.asInstant() : original.<TypedValue>asHostObject().value();
  }

  private @Nullable Object variant(Value value, int depth) {
    if (depth > DEEPEST) {
      throw SqlException.unsupported(
          "a JavaScript value that is nested more than "
              + DEEPEST
              + " levels deep, or holds itself");
    } else if (value.isNull()) {
      return sandbox.helper("text", value).asString().equals("null") ? JsonNull.INSTANCE : null;
    } else if (value.isString()) {
      return value.asString();
    } else if (value.isBoolean()) {
      return value.asBoolean();
    } else if (value.isNumber()) {
      return number(value);
    } else if (value.isInstant()) {
      return value.asInstant();
    } else if (value.hasArrayElements()) {
      return sandbox.helper("isBytes", value).asBoolean() ? bytes(value) : array(value, depth);
    }
    return value.canExecute() || !value.hasMembers() ? null : object(value, depth);
  }

  private static Object number(Value value) {
    if (!value.fitsInDouble()) {
      return Numbers.parseLiteral(value.asBigInteger().toString());
    }
    double real = value.asDouble();
    return real == Math.rint(real) && Math.abs(real) <= LARGEST_EXACT
        ? (Object) (long) real
        : (Object) real;
  }

  private static Bytes bytes(Value array) {
    byte[] content = new byte[(int) array.getArraySize()];
    for (int i = 0; i < content.length; i++) {
      content[i] = (byte) array.getArrayElement(i).asInt();
    }
    return Bytes.of(content);
  }

  private VariantArray array(Value array, int depth) {
    List<@Nullable Object> elements = new ArrayList<>();
    for (long i = 0, size = array.getArraySize(); i < size; i++) {
      ScriptRun.current().countStep();
      elements.add(variant(array.getArrayElement(i), depth + 1));
    }
    return VariantArray.of(elements);
  }

  private VariantObject object(Value object, int depth) {
    Map<String, Object> fields = new LinkedHashMap<>();
    Value keys = sandbox.helper("keys", object);
    for (long i = 0, size = keys.getArraySize(); i < size; i++) {
      ScriptRun.current().countStep();
      String key = keys.getArrayElement(i).asString();
      Object field = variant(object.getMember(key), depth + 1);
      if (field != null) {
        fields.put(key, field);
      }
    }
    return VariantObject.of(fields);
  }
}
