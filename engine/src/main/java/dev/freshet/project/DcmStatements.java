package dev.freshet.project;

import com.google.common.collect.Iterables;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.jinja.Rendered;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates between the statements of a DCM project and those that a session runs. */
public final class DcmStatements {
  private static final Pattern ANY = Pattern.compile("(?i)\\b(?:DEFINE|ATTACH)\\s");
  private static final String NAME = "(?:\"[^\"]*\"|\\{\\{[^}]*}}|[^\\s;(])++";
  private static final Pattern RUNNER =
      Pattern.compile("(?i)DEFINE\\s+((?:TASK|ALERT)\\s+" + NAME + ")");

  /** What follows a task that is called GRAPH is a property or a clause, and no name. */
  private static final Pattern GRAPH =
      Pattern.compile(
          "(?i)DEFINE\\s+(TASK\\s+GRAPH\\s+(?!(?:AS|AFTER|WHEN|STARTED|SUSPENDED)\\s|\\w+\\s*=)"
              + NAME
              + ")");

  private static final Pattern ATTACH =
      Pattern.compile(
          "(?i)ATTACH\\s+(DATA\\s+METRIC\\s+FUNCTION\\s+"
              + NAME
              + ")\\s+TO\\s+((?:\\w+\\s+)?(?:TABLE|VIEW)\\s+"
              + NAME
              + ")");
  private static final Pattern RENAME = Pattern.compile("(?i)--\\s*freshet:(?=\\s*was\\b)");
  private static final Set<String> STATES = Set.of("STARTED", "SUSPENDED");

  private static final String LAST_COMMIT = " /* after all definitions */ COMMIT";

  private DcmStatements() {}

  /** Whether a statement is the COMMIT that a deployment gives a graph once all files are in. */
  public static boolean endsDeployment(String statement) {
    return statement.endsWith(LAST_COMMIT);
  }

  /**
   * With CREATE for each DEFINE, and at the end a COMMIT for each graph and a RESUME for all that
   * is STARTED.
   */
  static Rendered asCreates(Rendered script) {
    if (!ANY.matcher(script.text()).find()) {
      return script;
    }
    String text = script.text();
    List<Token> tokens = code(text);
    List<Rendered.Change> changes = new ArrayList<>();
    List<Rendered.Change> resumes = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      Span word = tokens.get(i).span();
      if (i > 0 && !tokens.get(i - 1).is(";")) {
        continue;
      }
      Matcher attach = ATTACH.matcher(text).region(word.start(), text.length());
      Matcher runner = RUNNER.matcher(text).region(word.start(), text.length());
      if (attach.lookingAt()) {
        changes.add(
            script.change(
                attach.start(),
                attach.end(),
                "ALTER " + attach.group(2) + " ADD " + attach.group(1),
                null));
      } else if (tokens.get(i).is("DEFINE")) {
        changes.add(
            script.change(
                word.start(),
                word.end(),
                word.text().equals("define") ? "create" : "CREATE",
                null));
        Matcher graph = GRAPH.matcher(text).region(word.start(), text.length());
        if (graph.lookingAt()) {
          int end = Iterables.indexOf(tokens.subList(i, tokens.size()), token -> token.is(";"));
          Token last = end < 0 ? tokens.getLast() : tokens.get(i + end - 1);
          boolean hasState = last.isAny(STATES) && last.span().start() > graph.end();
          String alter = "\n;ALTER " + graph.group(1);
          if (hasState) {
            changes.add(script.change(last.span().start(), last.span().end(), "", null));
          }
          Rendered start =
              script
                  .change(
                      word.start(),
                      word.end(),
                      alter
                          + LAST_COMMIT
                          + (hasState && last.is("STARTED") ? alter + " RESUME" : ""),
                      null)
                  .text();
          resumes.add(new Rendered.Change(text.length(), text.length(), start));
          continue;
        }
        int body = runner.lookingAt() ? bodyAfter(tokens, i) : -1;
        if (body > 0
            && tokens.get(body - 1).isAny(STATES)
            && tokens.get(body - 1).span().start() > runner.end()) {
          Span state = tokens.get(body - 1).span();
          boolean ownLine = tokens.get(body - 1).startsLine() && text.startsWith("\n", state.end());
          changes.add(
              ownLine
                  ? script.change(text.lastIndexOf('\n', state.start()), state.end(), "", null)
                  : script.change(
                      state.start(),
                      state.end() + (text.startsWith(" ", state.end()) ? 1 : 0),
                      "",
                      null));
          if (tokens.get(body - 1).is("STARTED")) {
            Rendered resume =
                script
                    .change(
                        state.start(), state.end(), "\n;ALTER " + runner.group(1) + " RESUME", null)
                    .text();
            resumes.add(new Rendered.Change(text.length(), text.length(), resume));
          }
        }
      }
    }
    changes.addAll(resumes);
    return script.with(changes);
  }

  /** The same, and reports what a DCM project may not hold. */
  static Rendered checked(Rendered script, List<Diagnostic> problems) {
    Rendered creates = asCreates(script);
    // DCM knows no renames, whatever a comment says.
    Rendered result =
        creates.with(
            RENAME
                .matcher(creates.text())
                .results()
                .map(note -> creates.change(note.start(), note.end(), "--", null))
                .toList());
    for (Statement statement : Parser.script(new Source("", result.text()))) {
      int start = statement.span().start();
      if (result.between(start, start + 1).getFirst().copied()
          && !statement.span().text().regionMatches(true, 0, "GRANT", 0, 5)
          && !statement.span().text().regionMatches(true, 0, "ATTACH", 0, 6)
          && !(statement instanceof Statement.Unreadable)) {
        problems.add(
            Diagnostic.error(
                    result.toWritten(start, statement.span().end()).firstLine(),
                    "A DCM project holds only DEFINE, GRANT and ATTACH.")
                .withHint(
                    "Write DEFINE, or run this statement from a script outside"
                        + " sources/definitions."));
      }
    }
    return result;
  }

  /**
   * A CREATE as a DCM project says it. A task, a graph or an alert runs only if it is {@code
   * started}.
   */
  public static String asDefine(String create, boolean started) {
    String text =
        create
            .replaceFirst(
                "(?i)^CREATE(\\s+OR\\s+(REPLACE|ALTER))?",
                create.startsWith("create") ? "define" : "DEFINE")
            .replaceFirst("(?i)^(DEFINE(?:\\s+\\w+){1,4}?)\\s+IF\\s+NOT\\s+EXISTS", "$1");
    if (GRAPH.matcher(text).lookingAt()) {
      return started ? text + "\n  STARTED" : text;
    }
    List<Token> tokens = code(text);
    int body = started && RUNNER.matcher(text).lookingAt() ? bodyAfter(tokens, 0) : -1;
    if (body < 0) {
      return text;
    }
    Token next = tokens.get(body);
    int at = next.span().start();
    if (!next.startsLine()) {
      return text.substring(0, at) + "STARTED " + text.substring(at);
    }
    int lineEnd = text.lastIndexOf('\n', at);
    String above = text.substring(text.lastIndexOf('\n', lineEnd - 1) + 1, lineEnd);
    return text.substring(0, lineEnd + 1)
        + above.substring(0, above.length() - above.stripLeading().length())
        + "STARTED"
        + text.substring(lineEnd);
  }

  private static List<Token> code(String text) {
    return Lexer.tokens(new Source("", text)).stream()
        .filter(token -> token.kind() != Token.Kind.COMMENT)
        .toList();
  }

  /** Where a task's AS or an alert's IF stands. */
  private static int bodyAfter(List<Token> tokens, int define) {
    int depth = 0;
    for (int i = define + 1; i < tokens.size() && !tokens.get(i).is(";"); i++) {
      Token token = tokens.get(i);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth == 0 && (token.is("IF") || (token.is("AS") && !tokens.get(i - 1).is("EXECUTE")))) {
        return i;
      }
    }
    return -1;
  }
}
