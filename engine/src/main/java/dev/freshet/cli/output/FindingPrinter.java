package dev.freshet.cli.output;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.freshet.check.report.Finding;
import dev.freshet.check.report.Rule;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Diagnostic.Severity;
import dev.freshet.diagnostic.Span;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Prints the checker's findings for people, for scripts, or for code-scanning tools. */
public record FindingPrinter(List<Placed> findings, Verdict verdict, PrintWriter out) {
  /** A finding, and its file as seen from the current folder. */
  public record Placed(Path file, Finding finding) {
    public Reason reason() {
      return Reason.failed(finding.rule().id(), file.toString(), finding.message())
          .at(file + ":" + finding.span().line() + ":" + finding.span().column());
    }
  }

  public void text() {
    for (Placed placed : findings) {
      Finding finding = placed.finding();
      Span span = finding.span();
      out.println(
          "%s:%s:%s: %s: %s [%s]"
              .formatted(
                  placed.file(),
                  span.line(),
                  span.column(),
                  word(finding.severity()),
                  finding.message(),
                  finding.rule().id()));
      Diagnostic.error(span, "").render().lines().skip(1).forEach(out::println);
      if (finding.diagnostic().hint() != null) {
        out.println("  " + finding.diagnostic().hint());
      }
      out.println();
    }
    out.println(
        findings.isEmpty()
            ? (verdict.ok() ? "No findings." : "Not everything could be checked.")
            : Stream.of(Severity.values()).map(this::count).collect(joining(", ", "", ".")));
  }

  private String count(Severity severity) {
    long count =
        findings.stream().filter(placed -> placed.finding().severity() == severity).count();
    return count + " " + word(severity) + (count == 1 ? "" : "s");
  }

  public PullRequestComment markdown() {
    return new PullRequestComment(
            out,
            "the check",
            verdict,
            Stream.of(Severity.values()).map(this::count).collect(joining(", ", "", ".")))
        .list(
            "Findings",
            findings.stream()
                .sorted(Comparator.comparing(placed -> placed.finding().severity()))
                .map(placed ->
                    PullRequestComment.item(
                        placed.reason().place(),
                        word(placed.finding().severity())
                            + ": "
                            + placed.finding().message()
                            + " "
                            + requireNonNullElse(placed.finding().diagnostic().hint(), "")))
                .toList())
        .reasons("What could not be checked", verdict.reasons(Outcome.INCONCLUSIVE));
  }

  public void json() {
    new VerdictPrinter(verdict)
        .addReasonsTo(
            new JsonObject()
                .put("findings", findings.stream().map(FindingPrinter::asJson).toList()))
        .printLine(out);
  }

  private static JsonObject asJson(Placed placed) {
    Finding finding = placed.finding();
    return new JsonObject()
        .put("rule", finding.rule().id())
        .put("severity", word(finding.severity()))
        .put("file", placed.file())
        .put("line", finding.span().line())
        .put("column", finding.span().column())
        .put("message", finding.message())
        .put("hint", finding.diagnostic().hint())
        .put("kind", word(finding.rule().kind()));
  }

  public void sarif() {
    List<JsonObject> rules =
        Stream.of(Rule.values())
            .map(rule ->
                new JsonObject()
                    .put("id", rule.id())
                    .put("shortDescription", of("text", rule.summary()))
                    .put("defaultConfiguration", of("level", level(rule.severity()))))
            .toList();
    JsonObject run =
        of("tool", of("driver", of("name", "Freshet").put("rules", rules)))
            .put("columnKind", "utf16CodeUnits")
            .put("results", findings.stream().map(FindingPrinter::asResult).toList());
    of("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
        .put("version", "2.1.0")
        .put("runs", List.of(run))
        .printLine(out);
  }

  private static JsonObject asResult(Placed placed) {
    Finding finding = placed.finding();
    Span span = finding.span();
    Span end = span.source().span(span.end(), span.end());
    JsonObject region =
        of("startLine", span.line())
            .put("startColumn", span.column())
            .put("endLine", end.line())
            .put("endColumn", end.column());
    String text =
        (finding.message() + " " + requireNonNullElse(finding.diagnostic().hint(), "")).strip();
    return of("ruleId", finding.rule().id())
        .put("ruleIndex", List.of(Rule.values()).indexOf(finding.rule()))
        .put("level", level(finding.severity()))
        .put("message", of("text", text))
        .put(
            "locations",
            List.of(
                of(
                    "physicalLocation",
                    of("artifactLocation", of("uri", uri(placed.file()))).put("region", region))));
  }

  private static String uri(Path file) {
    return file.isAbsolute()
        ? file.toUri().toString()
        : StreamSupport.stream(file.normalize().spliterator(), false)
            .map(part ->
                URLEncoder.encode(part.toString(), StandardCharsets.UTF_8).replace("+", "%20"))
            .collect(joining("/"));
  }

  private static String level(Severity severity) {
    return severity == Severity.HINT ? "note" : word(severity);
  }

  private static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  private static JsonObject of(String key, Object value) {
    return new JsonObject().put(key, value);
  }
}
