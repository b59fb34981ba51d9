package dev.freshet.remote.state;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Scope;
import dev.freshet.diagnostic.Span;
import dev.freshet.export.script.Spelling;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.token.Identifiers;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.ColumnDefinition;
import dev.freshet.sql.tree.Constraint;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Expr;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes what the account has of an object in the design's own words, but for the parts that
 * differ. A migration goes by the text, and would copy a table or replace a stage for a mere
 * spelling.
 */
final class LiveText {
  /** A change of some of their settings makes them anew, and loses what they hold. */
  private static final Set<ObjectKind> WITH_STATE =
      EnumSet.of(
          ObjectKind.TABLE,
          ObjectKind.DYNAMIC_TABLE,
          ObjectKind.EXTERNAL_TABLE,
          ObjectKind.STAGE,
          ObjectKind.FILE_FORMAT,
          ObjectKind.SEQUENCE,
          ObjectKind.STREAM,
          ObjectKind.PIPE);

  private final DesignObject ours;
  private final DesignObject base;
  private final Map<Span, String> edits = new HashMap<>();

  private LiveText(DesignObject ours, DesignObject base) {
    this.ours = ours;
    this.base = base;
  }

  /** Of an object that differs at most in the settings of its listing. */
  static LiveText ofListed(DesignObject ours, Map<Setting, String> listed) {
    var text = new LiveText(ours, ours);
    listed.forEach((setting, value) ->
        ours.definition()
            .header()
            .property(setting.name())
            .ifPresent(property ->
                text.edits.put(
                    property.value().span(),
                    value.matches("\\w+") && !setting.type().isQuoted()
                        ? value
                        : Identifiers.literal(value))));
    return text;
  }

  /** {@code differing} are the names of the parts that do. */
  static LiveText of(DesignObject ours, DesignObject theirs, Set<String> differing) {
    if (ours.kind() != theirs.kind() || !WITH_STATE.contains(ours.kind())) {
      return new LiveText(ours, theirs);
    }
    boolean onlySettings =
        ours.kind() != ObjectKind.TABLE
            && !(ours.definition() instanceof Create.Clone)
            && Sets.union(settingsOf(ours).keySet(), settingsOf(theirs).keySet())
                .containsAll(Sets.difference(differing, Set.of(Meaning.CLUSTERING)));
    var text = new LiveText(ours, onlySettings ? ours : theirs);
    text.mergeSettings(theirs, differing);
    if (ours.kind() == ObjectKind.TABLE
        && ours.definition() instanceof Create.Table wanted
        && theirs.definition() instanceof Create.Table actual) {
      if (!differing.contains("kind")
          && !wanted.header().modifiers().contains(Create.Modifier.TRANSIENT)) {
        // It has that from its schema.
        text.remove(actual.header().span(), "TRANSIENT");
      }
      text.respellColumns(wanted, actual, differing);
      text.respellConstraints(wanted, actual);
    }
    return text;
  }

  private static Map<String, Span> settingsOf(DesignObject object) {
    Map<String, Span> settings = new LinkedHashMap<>();
    object
        .definition()
        .header()
        .properties()
        .forEach(property -> settings.put(SettingMeaning.nameOf(property), property.span()));
    return settings;
  }

  private void mergeSettings(DesignObject theirs, Set<String> differing) {
    Map<String, Span> merged = settingsOf(ours);
    merged.keySet().removeAll(differing);
    merged.putAll(Maps.filterKeys(settingsOf(theirs), differing::contains));
    // An account may not tell these, and it does no harm to set them again.
    Stream.of("CREDENTIALS", Setting.CHANGE_TRACKING.name())
        .filter(name -> !settingsOf(theirs).containsKey(name))
        .forEach(merged::remove);

    Tokens.clustering(base).ifPresent(clause -> edits.put(clause, ""));
    Tokens.clustering(differing.contains(Meaning.CLUSTERING) ? theirs : ours)
        .ifPresent(clause -> merged.put(Meaning.CLUSTERING, clause));

    Span whole = base.span();
    int end =
        base.kind() == ObjectKind.PIPE
            ? base.definition().header().name().span().end()
            : whole.end();
    List<Token> tokens = Tokens.of(whole);
    for (Property own : base.definition().header().properties()) {
      Span withComma =
          tokens.stream()
              .filter(token -> token.span().start() >= own.span().end())
              .findFirst()
              .filter(next -> next.is(","))
              .map(comma -> own.span().to(comma.span()))
              .orElse(own.span());
      edits.put(withComma, "");
      end = withComma.end();
    }
    edits.put(
        whole.source().span(end, end),
        merged.values().stream().map(setting -> " " + setting.text() + " ").collect(joining()));
  }

  private void respellColumns(Create.Table wanted, Create.Table actual, Set<String> differing) {
    for (ColumnDefinition column : actual.columns()) {
      for (ColumnDefinition same : wanted.columns()) {
        if (same.name().text().equals(column.name().text())) {
          respell(same, column, ColumnDefinition::defaultValue);
          respell(same, column, ColumnDefinition::computed);
          if (!same.notNull()
              && (isKey(same, wanted)
                  || !differing.contains("column " + Identifiers.quote(column.name().text())))) {
            // It has that from its primary key.
            remove(column.span(), "NOT", "NULL");
          }
          // Where a counter started says nothing of where it is.
          if (same.identity() != null
              && column.identity() != null
              && same.identity().step() == column.identity().step()) {
            edits.put(Tokens.identityClause(column), Tokens.identityClause(same).text());
          }
        }
      }
    }
  }

  private static boolean isKey(ColumnDefinition column, Create.Table table) {
    return table.constraints().stream()
        .filter(key -> key.kind() == Constraint.Kind.PRIMARY_KEY)
        .flatMap(key -> key.columns().stream())
        .anyMatch(part -> part.text().equals(column.name().text()));
  }

  /** Takes out some words, where they first stand together outside all brackets. */
  private void remove(Span from, String... words) {
    List<Token> tokens = Tokens.of(from);
    int first = Tokens.indexOf(tokens, words[0]);
    int end = first + words.length;
    if (first >= 0
        && end <= tokens.size()
        && Tokens.essence(tokens.subList(first, end)).equals(List.of(words))) {
      edits.put(tokens.get(first).span().to(tokens.get(end - 1).span()), "");
    }
  }

  private void respell(
      ColumnDefinition same,
      ColumnDefinition column,
      Function<ColumnDefinition, @Nullable Expr> part) {
    Expr wanted = part.apply(same);
    Expr actual = part.apply(column);
    if (wanted != null
        && actual != null
        && Meaning.valueOf(wanted, same.type(), ours.innerScope())
            .equals(Meaning.valueOf(actual, column.type(), base.innerScope()))) {
      edits.put(actual.span(), wanted.span().text());
    }
  }

  private void respellConstraints(Create.Table wanted, Create.Table actual) {
    int afterColumns = actual.columns().isEmpty() ? 0 : actual.columns().getLast().span().end();
    for (Constraint constraint : actual.constraints()) {
      wanted.constraints().stream()
          .filter(same ->
              constraint.span().start() >= afterColumns
                  && Meaning.partOf(same, ours).equals(Meaning.partOf(constraint, base)))
          .forEach(same -> edits.put(constraint.span(), Spelling.standalone(same)));
    }
  }

  /** That in which the names of the text are meant. */
  Scope scope() {
    return base.scope();
  }

  String text() {
    Span statement = base.span();
    var text = new StringBuilder(statement.text());
    edits.entrySet().stream()
        .sorted(
            Map.Entry.comparingByKey(
                Comparator.comparingInt(Span::start).thenComparingInt(Span::end).reversed()))
        .forEach(edit ->
            text.replace(
                edit.getKey().start() - statement.start(),
                edit.getKey().end() - statement.start(),
                edit.getValue()));
    return text.toString();
  }
}
