package dev.freshet.cli.output;

import static java.util.stream.Collectors.joining;

import dev.freshet.store.CheckResult;
import dev.freshet.verdict.Outcome;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * A verdict as JUnit XML, which CI servers read. What is inconclusive is an error there, since a
 * skipped test would show as green.
 *
 * @param whole the name of the test that holds the reasons which belong to no other test
 * @param parts the other tests, such as checks and findings
 */
public record JunitReport(
    String suite,
    Verdict verdict,
    String whole,
    List<CheckResult> parts,
    Predicate<Reason> isOfPart) {
  private static final Pattern NOT_IN_XML =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF&&[^\\t\\n]]");

  private record Case(String name, Outcome outcome, String message, String details) {}

  /** A test for the run itself, and one for each check. */
  public static JunitReport ofRun(String scenario, Verdict verdict, List<CheckResult> checks) {
    return new JunitReport(scenario, verdict, "the scenario runs", checks, CheckResult::isBehind);
  }

  private List<Case> cases() {
    var rest =
        new Verdict(
            verdict.reasons().stream().filter(isOfPart.negate()).toList(), verdict.coverage());
    var first =
        new Case(
            whole,
            rest.outcome(),
            rest.reasons().stream().map(Reason::message).findFirst().orElse(""),
            rest.reasons().stream().map(Reason::placedText).collect(joining("\n")));
    return Stream.concat(Stream.of(first), parts.stream().map(JunitReport::caseOf)).toList();
  }

  private static Case caseOf(CheckResult check) {
    var rows = new StringWriter();
    TextTable.printEvidence(check.columns(), check.rows(), new PrintWriter(rows), "");
    return new Case(check.name(), check.outcome(), check.message(), rows.toString());
  }

  public String xml() {
    return document(List.of(this), false);
  }

  /** One document with a suite for each report. */
  public static String xmlOf(List<JunitReport> reports) {
    return document(reports, true);
  }

  private static String document(List<JunitReport> reports, boolean enclosed) {
    var text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      if (enclosed) {
        xml.writeStartElement("testsuites");
        xml.writeCharacters("\n");
      }
      for (JunitReport report : reports) {
        report.writeSuite(xml);
        xml.writeCharacters(enclosed ? "\n" : "");
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException impossible) {
      throw new IllegalStateException("writing to memory cannot fail", impossible);
    }
    return text + "\n";
  }

  private void writeSuite(XMLStreamWriter xml) throws XMLStreamException {
    List<Case> cases = cases();
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", legal(suite));
    xml.writeAttribute("tests", String.valueOf(cases.size()));
    xml.writeAttribute("failures", count(cases, Outcome.FAILED));
    xml.writeAttribute("errors", count(cases, Outcome.INCONCLUSIVE));
    xml.writeCharacters("\n  ");
    xml.writeStartElement("properties");
    writeProperty(xml, "verdict", verdict.outcome().word());
    writeProperty(xml, "saw", verdict.coverage().summary());
    xml.writeEndElement();
    for (Case test : cases) {
      write(xml, test);
    }
    xml.writeCharacters("\n");
    xml.writeEndElement();
  }

  private static String count(List<Case> cases, Outcome outcome) {
    return String.valueOf(cases.stream().filter(test -> test.outcome() == outcome).count());
  }

  private static void writeProperty(XMLStreamWriter xml, String name, String value)
      throws XMLStreamException {
    xml.writeEmptyElement("property");
    xml.writeAttribute("name", name);
    xml.writeAttribute("value", value);
  }

  private void write(XMLStreamWriter xml, Case test) throws XMLStreamException {
    xml.writeCharacters("\n  ");
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", legal(suite));
    xml.writeAttribute("name", legal(test.name()));
    if (test.outcome() != Outcome.PASSED) {
      xml.writeStartElement(test.outcome() == Outcome.FAILED ? "failure" : "error");
      xml.writeAttribute("message", legal(test.message()));
      xml.writeAttribute("type", test.outcome().word());
      xml.writeCharacters(legal(test.details()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String legal(String text) {
    return NOT_IN_XML.matcher(text).replaceAll(" ");
  }
}
