package dev.freshet.importing;

import static java.util.stream.Collectors.joining;

import dev.freshet.design.Deployment;
import dev.freshet.design.ImportNotes;
import dev.freshet.design.Reference;
import dev.freshet.design.Scope;
import dev.freshet.design.Snapshot;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.importing.fold.FoldedDefinition;
import dev.freshet.importing.fold.Spellings;
import dev.freshet.importing.script.ScriptStatement;
import dev.freshet.project.ScriptOrder;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Statement;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes kept statements as pipeline files, one for each script that they came from. */
final class PipelineText {
  /** The file for grants and ALTERs whose order counts, if several scripts have them. */
  private static final String IN_ORDER = "grants_and_alters.sql";

  private final SortedMap<String, StringBuilder> files = new TreeMap<>();
  private final Map<String, NavigableMap<Integer, FoldedDefinition>> starts = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final Spellings spellings;

  PipelineText(
      Collection<FoldedDefinition> statements, Scope home, Spellings spellings, Snapshot base) {
    this.spellings = spellings;
    base.texts()
        .forEach((file, text) -> {
          if (!text.isBlank()) {
            taken.add(file.toLowerCase(Locale.ROOT));
          }
        });
    // A design's files have no order, but the lines of one file do.
    List<FoldedDefinition> extras =
        statements.stream().filter(each -> each.refusal == null && each.id().isEmpty()).toList();
    boolean gathered =
        extras.stream().map(each -> each.origin.script().name()).distinct().count() > 1
            && !extras.stream().allMatch(each -> Deployment.commutes(each.tree));
    Set<FoldedDefinition> apart = gathered ? Set.copyOf(extras) : Set.of();
    statements.stream()
        .filter(each -> !apart.contains(each))
        .collect(
            Collectors.groupingBy(
                each -> each.origin.script().name(), LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(own -> write(own.getFirst().origin.script().home(), own, home));
    if (gathered) {
      write(IN_ORDER, extras, home);
    }
  }

  Snapshot addTo(Snapshot base) {
    SortedMap<String, String> texts = new TreeMap<>(base.texts());
    files.forEach((file, text) -> texts.put(file, text.toString()));
    return new Snapshot(texts);
  }

  /** One of the files, whose places are shown as those in the scripts that it was made from. */
  Source shown(Source file) {
    NavigableMap<Integer, FoldedDefinition> places = starts.get(file.name());
    if (places == null
        || !file.text().contentEquals(Objects.requireNonNull(files.get(file.name())))) {
      return file;
    }
    // Setting a statement aside or folding on changes its definition, but not this text.
    NavigableMap<Integer, Map.Entry<String, List<ScriptStatement>>> parts = new TreeMap<>();
    places.forEach((start, kept) ->
        parts.put(start, Map.entry(kept.refusal == null ? kept.text : "", kept.statements)));
    return file.shownAs(span -> {
      var part = parts.floorEntry(span.start());
      if (part == null || span.start() > part.getKey() + part.getValue().getKey().length() + 1) {
        part =
            Objects.requireNonNullElse(
                part != null && part.getValue().getKey().isEmpty()
                    ? part
                    : parts.ceilingEntry(span.start()),
                parts.lastEntry());
        return part.getValue().getValue().getFirst().place().firstLine();
      }
      return FoldedPlaces.of(
          part.getValue().getKey(),
          part.getValue().getValue(),
          span.start() - part.getKey(),
          span.end() - part.getKey());
    });
  }

  /** The statement at a place in one of the files. */
  Optional<FoldedDefinition> at(Span span) {
    return Optional.ofNullable(starts.get(span.source().name()))
        .map(inFile -> inFile.floorEntry(span.start()))
        .map(Map.Entry::getValue);
  }

  private void write(String script, List<FoldedDefinition> statements, Scope home) {
    String file = freeName(script);
    StringBuilder text = new StringBuilder();
    NavigableMap<Integer, FoldedDefinition> places = new TreeMap<>();
    Scope scope = home;
    FoldedDefinition previous = null;
    for (FoldedDefinition kept : statements) {
      String heading = previous == null && !script.equals(IN_ORDER) ? kept.above : "";
      Scope needed = kept.refusal == null ? needed(kept, scope) : scope;
      String lead =
          heading
              + uses(scope, needed)
              + kept.above.substring(heading.length())
              + (kept.guess == null || kept.refusal != null
                  ? ""
                  : ImportNotes.MADE_UP + ": " + kept.guess + ".\n");
      boolean tight =
          previous != null
              && lead.isEmpty()
              && kept.refusal == null
              && !(previous.text + kept.text).contains("\n");
      text.append(previous == null || tight ? "" : "\n").append(lead);
      places.put(text.length(), kept);
      text.append(kept.refusal == null ? closed(kept.text) + kept.origin.beside() : asComment(kept))
          .append('\n');
      scope = needed;
      previous = kept;
    }
    files.put(file, text);
    starts.put(file, places);
  }

  private static String closed(String statement) {
    List<Token> tokens = Lexer.tokens(new Source("", statement));
    return statement + (tokens.getLast().kind() == Token.Kind.COMMENT ? "\n;" : ";");
  }

  private static String asComment(FoldedDefinition kept) {
    ScriptStatement origin = kept.origin;
    String place = origin.place().line() + " of " + origin.script().home();
    String heading =
        kept.shapesDesign()
            ? ImportNotes.LEFT_OUT.substring("-- ".length())
                + " line "
                + place
                + ": "
                + kept.refusal
            : "Line " + place + " is left out: " + kept.refusal;
    return (heading + "\n" + kept.text + origin.beside())
        .lines()
        .map(line -> ("-- " + line).stripTrailing())
        .collect(joining("\n"));
  }

  /** The scope that a statement needs: the present one, wherever it means the same there. */
  private static Scope needed(FoldedDefinition kept, Scope present) {
    Scope own = kept.scope;
    Scope stay = new Scope(present.database(), present.schema(), own.role(), own.warehouse());
    boolean sameMeaning =
        !(kept.tree instanceof Statement.Unsupported)
            && kept.definition()
                .map(create -> FoldedDefinition.idOf(create, stay))
                .equals(kept.id())
            && Reference.in(kept.tree, stay).equals(kept.references());
    return sameMeaning ? stay : own;
  }

  private String uses(Scope from, Scope to) {
    StringBuilder text = new StringBuilder();
    if (!to.role().equals(from.role())) {
      text.append("USE ROLE ").append(spellings.of(to.role())).append(";\n");
    }
    if (to.warehouse() != null && !to.warehouse().equals(from.warehouse())) {
      text.append("USE WAREHOUSE ").append(spellings.of(to.warehouse())).append(";\n");
    }
    if (!to.database().equals(from.database()) || !to.schema().equals(from.schema())) {
      text.append("USE SCHEMA ").append(spellings.of(to.database())).append('.');
      text.append(spellings.of(to.schema())).append(";\n");
    }
    return text.isEmpty() ? "" : text + "\n";
  }

  private String freeName(String original) {
    String stem =
        "pipeline/"
            + ScriptOrder.withoutVersion(original)
                .replaceFirst("^pipeline/", "")
                .replaceFirst("^stand-ins/", "stand_ins/")
                .replaceFirst("(?i)(\\.sql)?\\.[^./]*$", "")
                .replaceAll("(^|/)\\.|\\\\", "$1_");
    String name = stem + ".sql";
    for (int number = 2; !taken.add(name.toLowerCase(Locale.ROOT)); number++) {
      name = stem + "_" + number + ".sql";
    }
    return name;
  }
}
