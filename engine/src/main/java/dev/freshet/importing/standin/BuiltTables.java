package dev.freshet.importing.standin;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.JavaScript;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The tables that JavaScript procedures create under names that are partly computed. No run shows
 * them unless something calls the procedure with the right arguments.
 */
final class BuiltTables {
  /**
   * With a gap among its columns the statement cannot be parsed. OR REPLACE would replace a guess.
   */
  private static final Pattern CREATE =
      Pattern.compile(
          "(?i)\\s*CREATE\\s+(?:TRANSIENT\\s+)?TABLE\\s+(?:IF\\s+NOT\\s+EXISTS\\s+)?((?:\"[^\"]*\"|[^\\s(\"])++)");

  private static final String COMPUTED = "FRESHET_COMPUTED";

  private final List<List<String>> names;

  BuiltTables(Design design) {
    names =
        design.objects(ObjectKind.PROCEDURE).stream()
            .flatMap(procedure ->
                procedure.definition() instanceof Create.Routine routine
                    ? Stream.ofNullable(routine.javaScript())
                    : Stream.empty())
            .flatMap(script -> script.literals().stream())
            .flatMap(literal -> createdBy(literal).stream())
            .map(name -> name.parts().stream().map(Identifier::text).toList())
            .toList();
  }

  private static Optional<Name> createdBy(JavaScript.Literal literal) {
    Matcher head = CREATE.matcher(String.join(COMPUTED, literal.pieces()));
    return head.lookingAt() ? Parser.nameInString(head.group(1), literal.text()) : Optional.empty();
  }

  /** Whether one has this table's own name, in a schema that is this table's or is computed. */
  boolean mayInclude(ObjectId id) {
    List<String> wanted = id.parts().reversed();
    return id.family() == ObjectKind.TABLE
        && names.stream()
            .map(List::reversed)
            .filter(name -> name.size() <= wanted.size() && name.getFirst().equals(id.name()))
            .anyMatch(name ->
                IntStream.range(1, name.size())
                    .allMatch(
                        i -> name.get(i).contains(COMPUTED) || name.get(i).equals(wanted.get(i))));
  }
}
