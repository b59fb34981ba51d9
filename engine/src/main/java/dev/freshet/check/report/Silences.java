package dev.freshet.check.report;

import dev.freshet.design.PipelineFile;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Tells which findings a comment such as {@code -- freshet: ignore shared-stream} silences. */
final class Silences implements Predicate<Finding> {
  private static final Pattern COMMENT =
      Pattern.compile("(?i)(?:--|//|/\\*)[ \t]*freshet:[ \t]*ignore(-file)?[ \t]+([\\w, \t-]+)");

  private record Silence(Span reach, List<String> rules) {}

  private final List<Silence> silences = new ArrayList<>();

  Silences(CheckedTexts texts) {
    for (PipelineFile file : texts.files()) {
      Source source = file.filled();
      COMMENT
          .matcher(source.text())
          .results()
          .forEach(comment -> {
            Optional<Span> reach =
                comment.group(1) != null
                    ? Optional.of(source.span(0, source.text().length()))
                    : statementAt(file, comment.start());
            List<String> rules =
                List.of(comment.group(2).toLowerCase(Locale.ROOT).split("[, \t]+"));
            reach.ifPresent(span -> silences.add(new Silence(texts.locate(span), rules)));
          });
    }
  }

  /** The statement that holds a comment, ends on its line, or else follows it. */
  private static Optional<Span> statementAt(PipelineFile file, int offset) {
    Source source = file.filled();
    return file.entries().stream()
        .map(entry -> entry.statement().span())
        .filter(span -> source.lineOf(span.end()) >= source.lineOf(offset))
        .findFirst();
  }

  @Override
  public boolean test(Finding finding) {
    return silences.stream()
        .anyMatch(silence ->
            silence.rules().contains(finding.rule().id())
                && silence.reach().source() == finding.span().source()
                && silence.reach().contains(finding.span().start()));
  }
}
