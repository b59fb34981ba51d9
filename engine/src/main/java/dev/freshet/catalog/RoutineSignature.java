package dev.freshet.catalog;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.TypeName;
import dev.freshet.value.Conventions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What tells a procedure or a function from others of its name: the types of its parameters,
 * without their lengths. Types that are synonyms make the same signature.
 *
 * @param text as in "(NUMBER, VARCHAR)"
 */
public record RoutineSignature(String text) {
  public static RoutineSignature of(Create.Routine routine) {
    return of(routine.parameters().stream().map(Create.Parameter::type).toList());
  }

  public static RoutineSignature of(List<TypeName> types) {
    return new RoutineSignature(
        types.stream().map(RoutineSignature::nameOf).collect(Collectors.joining(", ", "(", ")")));
  }

  /** Absent for any other kind of object. */
  public static Optional<RoutineSignature> ofAny(Create create) {
    return create instanceof Create.Routine routine ? Optional.of(of(routine)) : Optional.empty();
  }

  /** The id that tells what a statement creates from the other overloads of its name. */
  public static ObjectId identify(ObjectId name, Create create) {
    return ofAny(create).map(signature -> signature.identify(name)).orElse(name);
  }

  public ObjectId identify(ObjectId name) {
    return new ObjectId(name.family(), name.parts(), text);
  }

  private static String nameOf(TypeName type) {
    try {
      return Conventions.DEFAULT
          .type(type.name(), type.arguments())
          .toString()
          .replaceFirst("\\(.*", "");
    } catch (SqlException _) {
      // A routine with a type that Freshet lacks still has a name of its own.
      return type.name();
    }
  }

  @Override
  public String toString() {
    return text;
  }
}
