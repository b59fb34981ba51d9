package dev.freshet.export.script;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.DesignObject;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Script;
import dev.freshet.sql.tree.Statement;
import java.util.List;

/** Writes an object's own definition again, with the least change that a script needs. */
public final class Spelling {
  private Spelling() {}

  /** A constraint as ALTER TABLE ADD takes it, even if it was written on its column. */
  public static String standalone(Constraint constraint) {
    String name =
        constraint.name() == null
            ? ""
            : "CONSTRAINT " + Identifiers.quote(constraint.name().text()) + " ";
    if (constraint.check() != null) {
      return name + "CHECK (" + constraint.check().span().text() + ")";
    }
    List<Token> tokens = Tokens.of(constraint.span());
    int references = Tokens.indexOf(tokens, "REFERENCES");
    return name
        + keyOf(constraint)
        + (references < 0 ? "" : " " + tokens.get(references).span().to(constraint.span()).text());
  }

  /** The kind of a key, and its columns. */
  public static String keyOf(Constraint constraint) {
    return constraint.kind().name().replace('_', ' ')
        + constraint.columns().stream()
            .map(column -> Identifiers.quote(column.text()))
            .collect(joining(", ", " (", ")"));
  }

  /** The statement in another mode. */
  public static String create(DesignObject object, Create.Mode mode) {
    return opening(object, mode) + " " + name(object).text() + afterName(object);
  }

  /** CREATE OR ALTER takes no tags, so an ALTER sets them after it. */
  public static List<String> createOrAlter(DesignObject object) {
    String text = create(object, Create.Mode.OR_ALTER);
    Span clause = Tags.clauseOf(object).orElse(null);
    if (clause == null) {
      return List.of(text);
    }
    int start = text.indexOf(clause.text());
    return List.of(
        text.substring(0, start).replaceFirst("[ \\t]+$", "")
            + text.substring(start + clause.text().length()),
        "ALTER " + target(object) + " SET TAG " + Tags.assignmentsOf(clause).text());
  }

  /** The statement under another name. */
  public static String createAs(DesignObject object, ObjectId name) {
    return opening(object, Create.Mode.PLAIN) + " " + name + afterName(object);
  }

  /** A statement that replaces a view, a routine or a dynamic table and keeps who may use it. */
  public static String replace(DesignObject object) {
    return object.definition().header().modifiers().contains(Create.Modifier.COPY_GRANTS)
        ? create(object, Create.Mode.OR_REPLACE)
        : replaceAs(object, name(object).text());
  }

  /** The same under another name. */
  public static String replaceAs(DesignObject object, String name) {
    String start = opening(object, Create.Mode.OR_REPLACE) + " " + name;
    String text = afterName(object);
    if (object.definition().header().modifiers().contains(Create.Modifier.COPY_GRANTS)) {
      return start + text;
    }
    List<Token> rest = Tokens.of(new Source("definition", text).whole());
    int split =
        rest.getFirst().is("(")
            ? Tokens.brackets(rest, 0).end()
            : rest.getFirst().is("LIKE") || rest.getFirst().is("CLONE")
                ? rest.getLast().span().end()
                : 0;
    return start + text.substring(0, split) + " COPY GRANTS" + text.substring(split);
  }

  /** The kind and the full name, as ALTER, DROP and GRANT take them. */
  public static String target(DesignObject object) {
    return object.kind().keyword() + " " + object.id() + signature(object);
  }

  public static String drop(DesignObject object) {
    return "DROP " + object.kind().keyword() + " IF EXISTS " + object.id() + signature(object);
  }

  /** The types of a routine's arguments, in brackets. Empty for any other object. */
  public static String signature(DesignObject object) {
    return object.definition() instanceof Create.Routine routine
        ? routine.parameters().stream()
            .map(parameter -> parameter.type().name())
            .collect(joining(", ", "(", ")"))
        : "";
  }

  /** A body as one statement, which a client that splits at semicolons cannot cut apart. */
  public static String sealed(Statement body) {
    return body instanceof Script.Block ? immediate(body.span().text()) : body.span().text();
  }

  /** EXECUTE IMMEDIATE of a block. */
  public static String immediate(String block) {
    return "EXECUTE IMMEDIATE " + quoted(block);
  }

  /** A block as a string. */
  static String quoted(String block) {
    return block.contains("$$") ? Identifiers.literal(block) : "$$\n" + block + "\n$$";
  }

  private static Span name(DesignObject object) {
    return object.definition().header().name().span();
  }

  private static String opening(DesignObject object, Create.Mode mode) {
    String keywords = object.definition().header().keywords().text();
    return switch (mode) {
      case PLAIN -> "CREATE " + keywords;
      case OR_REPLACE -> "CREATE OR REPLACE " + keywords;
      case OR_ALTER -> "CREATE OR ALTER " + keywords;
      case IF_NOT_EXISTS -> "CREATE " + keywords + " IF NOT EXISTS";
    };
  }

  /** A bare block is put in quotes. */
  private static String afterName(DesignObject object) {
    Source source = object.span().source();
    Span rest = source.span(name(object).end(), object.span().end());
    if (!(object.body().orElse(null) instanceof Script.Block block)
        || block.span().source() != source
        || block.span().end() != rest.end()) {
      return withoutMode(rest);
    }
    return withoutMode(source.span(rest.start(), block.span().start()))
        + (object.definition() instanceof Create.Routine
            ? quoted(block.span().text())
            : sealed(block));
  }

  /** Snowflake also takes IF NOT EXISTS after the name, where it would clash with a new opening. */
  private static String withoutMode(Span rest) {
    List<Token> tokens = Tokens.of(rest);
    int at = Tokens.indexOf(tokens, "IF");
    int as = Tokens.indexOf(tokens, "AS");
    if (at < 0
        || (as >= 0 && as < at)
        || at + 2 >= tokens.size()
        || !tokens.get(at + 1).is("NOT")) {
      return rest.text();
    }
    return rest.source()
            .span(rest.start(), tokens.get(at).span().start())
            .text()
            .replaceFirst(" $", "")
        + rest.source().span(tokens.get(at + 2).span().end(), rest.end()).text();
  }
}
