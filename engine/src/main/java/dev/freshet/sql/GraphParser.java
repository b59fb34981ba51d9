package dev.freshet.sql;

import dev.freshet.sql.clause.ExpressionParser;
import dev.freshet.sql.clause.NameParser;
import dev.freshet.sql.clause.PropertyParser;
import dev.freshet.sql.clause.TokenCursor;
import dev.freshet.sql.token.Keywords;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.Identifier;
import dev.freshet.sql.tree.Property;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What only the statements about a TASK GRAPH object have. */
final class GraphParser {
  /** Words that go on with a statement about a task, where a graph's name would stand. */
  private static final Set<String> AFTER_A_TASKS_NAME =
      Keywords.words(
          """
          ADD AFTER AWAIT CASCADE CLONE COMMENT COPY EXECUTE FROM IS MODIFY REMOVE RESTRICT RESUME RETRY
          SET SUSPEND TAG TO UNSET USING WHEN WITH
          """);

  private static final Set<String> AFTER_A_GRAPHS_NAME = Keywords.words("COMMIT REVERT ROOTS");

  private GraphParser() {}

  /** Takes the word GRAPH after TASK, unless it is the name of a task. */
  static boolean acceptGraph(TokenCursor in) {
    Token name = in.peek(1);
    Token next = in.peek(2);
    boolean isGraph =
        name.is("IF")
            || (name.isName()
                && !next.is("=")
                && (!name.isAny(AFTER_A_TASKS_NAME)
                    || next.is(".")
                    || next.isAny(AFTER_A_GRAPHS_NAME)));
    return isGraph && in.accept("GRAPH");
  }

  static Statement create(
      TokenCursor in, Create.Header header, PropertyParser settings, int first) {
    int start = in.position();
    Create.Clause<List<Property>> defaults =
        in.accept("TASK_DEFAULTS") ? new Create.Clause<>(defaults(in), in.since(start)) : null;
    int whenStart = in.position();
    Create.Clause<Expr> when =
        in.accept("WHEN")
            ? new Create.Clause<>(ExpressionParser.expression(in), in.since(whenStart))
            : null;
    return new Create.Graph(settings.complete(header), defaults, when, in.since(first));
  }

  /** An action that no other kind of object has, if one comes next. */
  static @Nullable Alteration action(TokenCursor in) {
    if (in.accept("COMMIT")) {
      return new Alteration.CommitGraph();
    } else if (in.accept("REVERT")) {
      return new Alteration.RevertGraph();
    } else if (in.accept("SET", "TASK_DEFAULTS")) {
      return new Alteration.Defaults(new Alteration.SetProperties(defaults(in)));
    } else if (in.accept("UNSET", "TASK_DEFAULTS")) {
      return new Alteration.Defaults(
          new Alteration.UnsetProperties(in.bracketedList(GraphParser::defaultName)));
    } else if (in.accept("MODIFY", "WHEN")) {
      return new Alteration.ModifyWhen(ExpressionParser.expression(in));
    } else if (in.accept("REMOVE", "WHEN")) {
      return new Alteration.ModifyWhen(null);
    } else if (!in.atAny("SET", "UNSET", "RESUME", "SUSPEND")) {
      throw in.expected(
          "COMMIT, REVERT, RESUME, SUSPEND, SET, UNSET, MODIFY WHEN or REMOVE WHEN",
          List.of("COMMIT", "REVERT", "RESUME", "SUSPEND", "SET", "UNSET", "MODIFY", "REMOVE"));
    }
    return null;
  }

  private static List<Property> defaults(TokenCursor in) {
    List<Property> defaults = new ArrayList<>();
    in.expect("(");
    while (!in.accept(")")) {
      int start = in.position();
      defaults.add(
          in.at("EXECUTE", "AS")
              ? new Property(
                  defaultName(in), new Property.Word(NameParser.name(in)), in.since(start))
              : PropertyParser.property(in));
      in.accept(",");
    }
    return List.copyOf(defaults);
  }

  private static Identifier defaultName(TokenCursor in) {
    int start = in.position();
    return in.accept("EXECUTE", "AS", "USER")
        ? new Identifier(Property.EXECUTE_AS_USER, in.since(start))
        : NameParser.anyIdentifier(in);
  }
}
