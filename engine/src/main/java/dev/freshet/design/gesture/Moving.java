package dev.freshet.design.gesture;

import static java.util.Objects.requireNonNull;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.PipelineFile;
import dev.freshet.design.Scope;
import dev.freshet.design.Snapshot;
import dev.freshet.design.analysis.DesignAnalysis;
import dev.freshet.design.analysis.NewErrors;
import dev.freshet.design.gesture.text.Draft;
import dev.freshet.design.gesture.text.Refusal;
import dev.freshet.design.gesture.text.SqlText;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moves objects to another schema or file, and qualifies each name that would then mean something
 * else.
 */
final class Moving {

  private static final String PART = "(?:[\\w$]+|\"[^\"]+\")\\.";
  private static final Pattern ONE_QUALIFIER = Pattern.compile(PART + "\\z");
  private static final Pattern QUALIFIERS = Pattern.compile("(?:" + PART + "){1,2}\\z");
  private static final int LONGEST_QUALIFIERS = 520;

  /** A name in a statement, and the object that it means. */
  private record Mention(Span lastPart, ObjectId target) {}

  private final Design before;
  private final List<TextEdit> edits = new ArrayList<>();
  private Design trial;

  private Moving(Design before) {
    this.before = before;
    this.trial = before;
  }

  /** A task takes its whole graph along, since Snowflake keeps a graph in one schema. */
  static void toSchema(Draft draft, ObjectId id, String typed) {
    Design before = draft.design();
    Refusal.when(!draft.object(id).kind().livesInSchema(), id.name() + " is not in a schema.");
    String schema = SqlText.identifier(typed.strip());
    Map<ObjectId, ObjectId> moved = new LinkedHashMap<>();
    for (ObjectId each :
        before
            .graphOf(id)
            .map(graph ->
                Stream.concat(graph.tasks().stream(), Stream.of(graph.carrier().id())).toList())
            .orElse(List.of(id))) {
      var there =
          new ObjectId(
              each.family(),
              List.of(each.parts().getFirst(), schema, each.name()),
              each.overload());
      Refusal.when(before.find(there).isPresent(), schema + " has a " + each.name() + " already.");
      Refusal.when(
          before.objects(draft.object(each).kind()).stream()
                  .filter(other -> other.id().parts().equals(each.parts()))
                  .count()
              > 1,
          "Several routines share this name. Move them in the SQL editor.");
      moved.put(each, there);
    }
    var moving = new Moving(before);
    moving.apply(
        moved.entrySet().stream()
            .map(each -> moving.qualified(headerOf(draft.object(each.getKey())), each.getValue()))
            .toList());
    moving.keepMeanings(
        entriesOf(before), Moving::entriesOf, target -> moved.getOrDefault(target, target));
    draft.applyInOrder(moving.edits);
    Design known = before;
    for (Map.Entry<ObjectId, ObjectId> each : moved.entrySet()) {
      RenameNotes.ofMove(draft, each.getValue(), each.getKey());
      // The names are looked up as they were, in the texts as the last round left them.
      known =
          known.after(
              known.snapshot().taking(YamlLinks.yamlFiles(known), draft.design().snapshot()));
      YamlLinks.rename(
          draft,
          known,
          each.getKey(),
          last -> withQualifiers(last, QUALIFIERS),
          before.settings().scope().nameOf(each.getValue()));
      draft.rearrange(layout -> layout.renamed(each.getKey().key(), each.getValue().key()));
    }
    NewErrors.between(before, draft.design()).entrySet().stream()
        .filter(
            error -> !moved.containsValue(error.getKey()) || isSound(before, moved, error.getKey()))
        .findFirst()
        .ifPresent(error -> {
          throw new Refusal(
              "This would break %s, whose SQL Freshet cannot rewrite: %s"
                  .formatted(error.getKey().name(), error.getValue().getMessage()));
        });
    Meanings.requireSameBuiltSql(before, draft.design(), each -> moved.getOrDefault(each, each));
    draft.select(requireNonNull(moved.get(id)));
  }

  /** Whether an object had no error under its old name. */
  private static boolean isSound(Design before, Map<ObjectId, ObjectId> moved, ObjectId now) {
    return DesignAnalysis.of(before).statements().stream()
        .filter(each -> now.equals(moved.get(each.owner())))
        .allMatch(each -> each.analysis().errors().isEmpty());
  }

  /** The definition goes to the end of the file, with the comments above it. */
  static void toFile(Draft draft, ObjectId id, String file) {
    Design before = draft.design();
    DesignObject object = draft.object(id);
    Refusal.when(
        !before.snapshot().canHold(file)
            || !before.snapshot().with(file, "").pipelineFiles().contains(file),
        "Name a file such as pipeline/sales.sql.");
    Refusal.when(file.equals(object.file()), id.name() + " is in that file already.");
    Refusal.when(
        file.startsWith(Snapshot.STAND_INS) != object.standIn(),
        "Stand-ins are never exported, so this would change what is deployed. Move it in the SQL"
            + " editor.");
    Scope there = before.file(file).map(PipelineFile::endScope).orElse(before.settings().scope());
    Refusal.when(
        !there.role().equals(object.scope().role()),
        file
            + " ends under the role "
            + there.role()
            + ", which would then own "
            + id.name()
            + ".");
    Span statement = draft.written(object.span());
    Span whole = withComments(statement);
    String text = before.snapshot().text(file);
    boolean isClosed =
        SqlText.code(before.snapshot().source(file).whole()).reversed().stream()
            .findFirst()
            .map(last -> last.is(";"))
            .orElse(true);
    String tail = whole.source().span(statement.end(), whole.end()).text();
    String definition =
        whole.source().span(whole.start(), statement.end()).text()
            + (tail.stripLeading().startsWith(";") ? tail : ";" + tail);
    var moving = new Moving(before);
    TextEdit removal = TextEdit.remove(whole);
    boolean leavesAGap =
        whole.source().text().startsWith("\n", removal.end())
            && (removal.start() < 2
                || whole.source().text().startsWith("\n\n", removal.start() - 2));
    moving.apply(
        List.of(
            new TextEdit(removal.file(), removal.start(), removal.end() + (leavesAGap ? 1 : 0), ""),
            new TextEdit(
                file,
                text.length(),
                text.length(),
                (text.isEmpty() || text.endsWith("\n") ? "" : "\n")
                    + (isClosed ? "" : ";\n")
                    + (text.isBlank() ? "" : "\n")
                    + definition
                    + "\n")));
    Function<Design, List<PipelineFile.Entry>> last =
        design -> design.file(file).orElseThrow().entries().reversed().stream().limit(1).toList();
    Statement arrived =
        last.apply(moving.trial).stream()
            .map(PipelineFile.Entry::statement)
            .findFirst()
            .orElse(null);
    if (!(arrived instanceof Create create) || !create.span().text().equals(object.span().text())) {
      throw new Refusal(
          file + " ends inside a statement, a comment or a string. Close that first.");
    }
    ObjectId meant = there.resolve(object.kind(), create.header().name());
    if (!meant.parts().equals(id.parts())) {
      moving.apply(
          List.of(
              moving.qualified(
                  new Mention(create.header().name().parts().getLast().span(), meant), id)));
    }
    moving.keepMeanings(
        entriesOf(before).stream()
            .filter(entry -> entry.statement().span().equals(object.span()))
            .toList(),
        last,
        target -> target);
    draft.applyInOrder(moving.edits);
    draft.select(id);
  }

  /** A statement with the comment lines right above it, its semicolon, and a comment after that. */
  private static Span withComments(Span statement) {
    Source source = statement.source();
    List<Token> tokens = Lexer.tokens(source);
    int start = statement.start();
    for (Token token : tokens.reversed()) {
      if (token.span().end() <= start) {
        if (token.kind() != Token.Kind.COMMENT
            || !token.startsLine()
            || source.lineOf(token.span().end() - 1) < source.lineOf(start) - 1) {
          break;
        }
        start = token.span().start();
      }
    }
    Matcher end =
        Pattern.compile("\\s*;([ \\t]*(--|//).*)?")
            .matcher(source.text())
            .region(statement.end(), source.text().length());
    return source.span(start, end.lookingAt() ? end.end() : statement.end());
  }

  /**
   * Makes the names of some statements, as they stand in the trial, mean what they are meant to.
   */
  private void keepMeanings(
      List<PipelineFile.Entry> old,
      Function<Design, List<PipelineFile.Entry>> now,
      UnaryOperator<ObjectId> meant) {
    List<ObjectId> wanted = mentions(before, old).stream().map(Mention::target).map(meant).toList();
    List<Mention> present = mentions(trial, now.apply(trial));
    Refusal.when(
        present.size() != wanted.size(),
        "A name would mean something else there. Move it in the SQL editor.");
    List<TextEdit> qualifiers = new ArrayList<>();
    for (int i = 0; i < wanted.size(); i++) {
      if (hasChanged(present.get(i), wanted.get(i))
          && !isBareQualifier(present.get(i).lastPart(), wanted.get(i))) {
        qualifiers.add(qualified(present.get(i), wanted.get(i)));
      }
    }
    apply(qualifiers);
    List<Mention> after = mentions(trial, now.apply(trial));
    for (int i = 0; i < wanted.size(); i++) {
      Refusal.when(
          after.size() != wanted.size() || hasChanged(after.get(i), wanted.get(i)),
          "The name "
              + wanted.get(i).name()
              + " would mean something else. Move it in the SQL editor.");
    }
  }

  /** A built-in function is the same in every schema. */
  private boolean hasChanged(Mention mention, ObjectId wanted) {
    return !mention.target().equals(wanted)
        && (wanted.family() != ObjectKind.FUNCTION
            || Stream.of(mention.target(), wanted)
                .anyMatch(function -> trial.find(function).isPresent()));
  }

  /** As in {@code orders.id}, which means whatever the FROM clause does. */
  private static boolean isBareQualifier(Span name, ObjectId target) {
    return target.family() == ObjectKind.TABLE
        && name.source().text().startsWith(".", name.end())
        && withQualifiers(name, QUALIFIERS).equals(name);
  }

  private TextEdit qualified(Mention mention, ObjectId wanted) {
    boolean sameDatabase = mention.target().parts().getFirst().equals(wanted.parts().getFirst());
    String qualifier =
        wanted.parts().subList(sameDatabase ? 1 : 0, wanted.parts().size() - 1).stream()
            .map(part -> Scope.spell(part) + ".")
            .collect(Collectors.joining());
    Span last = mention.lastPart();
    Span old =
        last.source()
            .span(
                withQualifiers(last, sameDatabase ? ONE_QUALIFIER : QUALIFIERS).start(),
                last.start());
    if (old.text().isEmpty()) {
      Span place = trial.inFile(last);
      return TextEdit.insert(place.source(), place.start(), qualifier);
    }
    return Renaming.edit(new Draft(trial), old, qualifier);
  }

  private static Span withQualifiers(Span last, Pattern qualifiers) {
    Matcher found =
        qualifiers
            .matcher(last.source().text())
            .region(Math.max(0, last.start() - LONGEST_QUALIFIERS), last.start());
    return found.find() ? last.source().span(found.start(), last.end()) : last;
  }

  private static Mention headerOf(DesignObject object) {
    return new Mention(object.definition().header().name().parts().getLast().span(), object.id());
  }

  private static List<PipelineFile.Entry> entriesOf(Design design) {
    return design.files().stream().flatMap(file -> file.entries().stream()).toList();
  }

  private static List<Mention> mentions(Design design, List<PipelineFile.Entry> entries) {
    return entries.stream()
        .flatMap(entry -> design.found(entry.references()).stream())
        .map(reference -> new Mention(reference.span(), reference.target()))
        .toList();
  }

  /** The trial may have errors between two steps, which a draft would refuse. */
  private void apply(List<TextEdit> simultaneous) {
    List<TextEdit> ordered = TextEdit.fromLastToFirst(simultaneous);
    edits.addAll(ordered);
    trial = trial.after(trial.snapshot().edited(ordered));
  }
}
