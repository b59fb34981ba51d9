package dev.freshet.design;

import dev.freshet.design.text.Template;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.tree.Command;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Statement;
import dev.freshet.sql.tree.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One parsed file of the pipeline. */
public final class PipelineFile {
  /** A statement of the file, with what is current there and the names that it uses. */
  public record Entry(Statement statement, Scope scope, List<Reference> references) {}

  private final Template template;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<Source, Span> quotedBodies = new HashMap<>();
  private final Scope endScope;

  public PipelineFile(Source written, Settings settings) {
    this(written, settings, List.of());
  }

  /** Reuses the unchanged statements from an earlier version of the file. */
  PipelineFile(Source written, Settings settings, List<Entry> earlier) {
    template = new Template(written, settings.variables());
    Scope scope = settings.scope();
    for (Statement statement :
        Parser.script(template.filled(), earlier.stream().map(Entry::statement).toList())) {
      entries.add(new Entry(statement, scope, Reference.in(statement, scope)));
      if (statement instanceof Command.Use use) {
        scope = scope.after(use);
      }
      for (Statement each : Trees.walk(statement)) {
        if (each instanceof Create.Routine routine) {
          noteQuoted(routine.body(), routine.bodySpan());
        } else if (each instanceof Command.ExecuteImmediate immediate) {
          noteQuoted(immediate.parsed(), immediate.text().span());
        }
      }
    }
    endScope = scope;
  }

  private void noteQuoted(@Nullable Statement body, @Nullable Span string) {
    if (body != null && string != null && body.span().source() != string.source()) {
      quotedBodies.put(body.span().source(), string);
    }
  }

  public String path() {
    return written().name();
  }

  /** The text as it is in the file. */
  public Source written() {
    return template.written();
  }

  /** The text with its variables filled in, which is what the statements point into. */
  public Source filled() {
    return template.filled();
  }

  public List<Entry> entries() {
    return Collections.unmodifiableList(entries);
  }

  /** What is current after the last statement. */
  public Scope endScope() {
    return endScope;
  }

  /** The variables that were filled in, each with the first place where it is written. */
  public Map<String, Span> variables() {
    return template.used();
  }

  List<Template.Unknown> unknownVariables() {
    return template.unknowns();
  }

  /** The texts that its spans may point into. */
  public List<Source> sources() {
    return Stream.concat(Stream.of(written(), filled()), quotedBodies.keySet().stream()).toList();
  }

  /** Where a span stands in the text as written, if it comes from this file. */
  public Optional<Span> locate(Span span) {
    if (span.source() == written()) {
      return Optional.of(span);
    } else if (span.source() == filled()) {
      return Optional.of(template.toWritten(span));
    }
    if (span.source().isBuilt()) {
      return locate(span.origin());
    }
    Span string = quotedBodies.get(span.source());
    return string == null
        ? Optional.empty()
        : locate(Lexer.withinString(string, span.start(), span.end()));
  }
}
