package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What comments such as {@code -- freshet: was ledger} say that objects and columns were called.
 */
public final class FormerNames {
  /** The words that such a comment starts with. */
  public static final String OPENING = "-- freshet: was ";

  private static final Pattern COMMENT =
      Pattern.compile("(?is)(?:--|//|/\\*)\\s*freshet:\\s*was\\b(.*?)(?:\\*/)?");

  private final Map<ObjectId, List<Note>> ofObjects = new HashMap<>();
  private final Map<ColumnId, List<Note>> ofColumns = new HashMap<>();
  private final List<Diagnostic> problems = new ArrayList<>();

  /**
   * One such comment.
   *
   * @param names the latest first, since several renames may lie between two deployments
   */
  public record Note(List<Name> names, Span span) {}

  private final Map<ObjectId, ObjectId> copiedFrom = new HashMap<>();

  private FormerNames(Design design) {
    for (DesignObject table : design.objects(ObjectKind.TABLE)) {
      Name source =
          switch (table.definition()) {
            case Create.Table made -> made.like();
            case Create.Clone clone -> clone.source();
            default -> null;
          };
      if (source != null) {
        copiedFrom.put(table.id(), table.scope().resolve(ObjectKind.TABLE, source));
      }
    }
    for (PipelineFile file : design.files()) {
      List<DesignObject> objects =
          design.objects().stream()
              .filter(object -> object.file().equals(file.path()) && !object.broken())
              .toList();
      for (Token token : Lexer.tokens(file.filled())) {
        Matcher comment = COMMENT.matcher(token.span().text());
        if (token.kind() == Token.Kind.COMMENT && comment.matches()) {
          List<Name> names = namesIn(comment.group(1));
          if (names.isEmpty()) {
            refuse(
                design,
                token,
                "This comment gives no name.",
                "Write only the former name after \"was\".");
          } else if (!attach(new Note(names, token.span()), token.startsLine(), file, objects)) {
            refuse(
                design,
                token,
                "It is not clear what this comment renames.",
                "Put it above a CREATE, or at the end of a column's line.");
          }
        }
      }
    }
  }

  public static FormerNames of(Design design) {
    return design.derived(FormerNames.class, FormerNames::new);
  }

  public List<Note> notesOf(ObjectId object) {
    return ofObjects.getOrDefault(object, List.of());
  }

  public List<Note> notesOf(ColumnId column) {
    return ofColumns.getOrDefault(column, List.of());
  }

  /** A name without a schema means one beside the object. */
  public List<ObjectId> of(DesignObject object) {
    Scope scope =
        object.kind() == ObjectKind.SCHEMA
            ? new Scope(object.id().parts().getFirst(), object.name(), object.scope().role(), null)
            : object.innerScope();
    return notesOf(object.id()).stream()
        .flatMap(note -> note.names().stream())
        .map(name -> scope.resolve(object.kind(), name))
        .toList();
  }

  /** A table that is made LIKE another, or cloned from it, has the comments of that one. */
  public List<String> of(ColumnId column) {
    return Stream.iterate(column.object(), Objects::nonNull, copiedFrom::get)
        .limit(copiedFrom.size() + 1L)
        .flatMap(table -> notesOf(new ColumnId(table, column.name())).stream())
        .flatMap(note -> note.names().stream())
        .map(Name::last)
        .toList();
  }

  /** The comments that cannot be read, or that belong to nothing. */
  public List<Diagnostic> problems() {
    return Collections.unmodifiableList(problems);
  }

  private static List<Name> namesIn(String text) {
    var source = new Source("the comment", text);
    List<Name> names = new ArrayList<>();
    int start = 0;
    try {
      for (Token token : Lexer.tokens(source)) {
        if (token.is(",")) {
          names.add(Parser.name(text.substring(start, token.span().start())));
          start = token.span().end();
        }
      }
      names.add(Parser.name(text.substring(start)));
    } catch (SqlException _) {
      return List.of();
    }
    return names.stream().anyMatch(name -> name.parts().isEmpty()) ? List.of() : names;
  }

  private boolean attach(
      Note note, boolean startsLine, PipelineFile file, List<DesignObject> objects) {
    Span comment = note.span();
    // A comment belongs to the statement that holds it, ends on its line, or else follows it.
    Optional<Span> statement =
        file.entries().stream()
            .map(entry -> entry.statement().span())
            .filter(span -> span.end() > comment.start() || endsBeside(span, comment))
            .findFirst();
    DesignObject object =
        objects.stream()
            .filter(each -> statement.filter(each.span()::equals).isPresent())
            .findFirst()
            .orElse(null);
    if (object == null) {
      return false;
    }
    List<ColumnDefinition> columns =
        object.definition() instanceof Create.Table table ? table.columns() : List.of();
    Optional<ColumnDefinition> column =
        startsLine
            ? columns.stream()
                .filter(each ->
                    object.span().start() < comment.start() && comment.end() <= each.span().end())
                .findFirst()
            : columns.reversed().stream()
                .filter(each ->
                    each.span().contains(comment.start()) || endsBeside(each.span(), comment))
                .findFirst();
    if (column.isPresent()) {
      var id = new ColumnId(object.id(), column.get().name().text());
      ofColumns.computeIfAbsent(id, _ -> new ArrayList<>()).add(note);
    } else if (comment.line() <= object.definition().header().name().span().line()) {
      ofObjects.computeIfAbsent(object.id(), _ -> new ArrayList<>()).add(note);
    } else {
      return false;
    }
    return true;
  }

  private static boolean endsBeside(Span code, Span comment) {
    return code.end() <= comment.start() && code.source().lineOf(code.end()) == comment.line();
  }

  private void refuse(Design design, Token comment, String message, String hint) {
    problems.add(Diagnostic.error(design.inFile(comment.span()), message).withHint(hint));
  }
}
