package dev.freshet.value;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads XML into the objects that {@link Xml} describes. It opens no DTD and no other entity. */
public final class XmlParser {
  /** What may stand only before a document. Comments and CDATA are matched to pass over them. */
  private static final Pattern PROLOG =
      Pattern.compile(
          "(?s)<!--.*?(?:-->|\\z)|<!\\[CDATA\\[.*?(?:]]>|\\z)|(<\\?xml\\s[^<>]*+>|<!DOCTYPE[^\\[<>]*+(?:\\[[^\\]]*+]\\s*)?>)");

  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d{1,3})?");

  /** Put round the text, since a file may hold many documents and a parser takes one. */
  private static final String WRAPPER = "document";

  private final boolean convertsText;
  private final boolean keepsSpace;
  private final VariantObject.Shapes shapes = new VariantObject.Shapes();

  /** An element whose end has not come yet. */
  private record OpenElement(
      String name,
      int line,
      Map<String, Object> attributes,
      List<Object> content,
      StringBuilder text) {}

  /** Hears of an element, and the line where it starts. */
  @FunctionalInterface
  public interface Listener {
    void element(VariantObject element, int line);
  }

  /** What is wrong with a text, and where. */
  public record Problem(String message, int line) {
    public SqlException error() {
      return ErrorCode.BAD_XML.error("Error parsing XML: " + message);
    }
  }

  /** Text that spells a number or a Boolean becomes one, if {@code convertsText}. */
  public XmlParser(boolean convertsText, boolean keepsSpace) {
    this.convertsText = convertsText;
    this.keepsSpace = keepsSpace;
  }

  /** Reads the outermost elements, or with a depth of 1 those inside them, up to any problem. */
  public Optional<Problem> read(String text, int depth, Listener listener) {
    Deque<OpenElement> open = new ArrayDeque<>();
    try {
      XMLStreamReader in =
          factory()
              .createXMLStreamReader(
                  new StringReader(
                      "<" + WRAPPER + ">" + withoutPrologs(text) + "</" + WRAPPER + ">"));
      while (in.hasNext()) {
        switch (in.next()) {
          case XMLStreamConstants.START_ELEMENT -> {
            if (open.size() > Nesting.DEEPEST) {
              throw SqlException.unsupported(
                  "XML nested more than " + Nesting.DEEPEST + " levels deep");
            }
            open.push(start(in, open.peek()));
          }
          case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> {
            if (open.size() == 1 && !in.getText().isBlank()) {
              return Optional.of(
                  new Problem("not an XML element", in.getLocation().getLineNumber()));
            }
            open.element().text().append(in.getText());
          }
          case XMLStreamConstants.END_ELEMENT -> {
            OpenElement ended = open.pop();
            if (open.size() == depth + 1) {
              listener.element(finish(ended), ended.line());
            } else if (open.size() > depth + 1) {
              open.element().content().add(finish(ended));
            }
          }
          default -> {}
        }
      }
      return Optional.empty();
    } catch (XMLStreamException error) {
      return Optional.of(problemOf(error));
    }
  }

  private static Problem problemOf(XMLStreamException error) {
    String reason =
        String.valueOf(error.getMessage()).replaceFirst("(?s)^ParseError.*?Message: ", "");
    return new Problem(
        reason.replace("\"" + WRAPPER + "\"", "of the document"),
        error.getLocation() == null ? 1 : error.getLocation().getLineNumber());
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    // With no DTD nothing can expand, and these limits would count each "&amp;" of a large file.
    List.of(
            "maxElementDepth",
            "maxGeneralEntitySizeLimit",
            "totalEntitySizeLimit",
            "elementAttributeLimit")
        .forEach(limit -> factory.setProperty("jdk.xml." + limit, 0));
    return factory;
  }

  /** Their line ends stay, so that a problem is on the right line. */
  private static String withoutPrologs(String text) {
    return PROLOG
        .matcher(text)
        .replaceAll(found -> {
          if (found.group(1) == null) {
            return "$0";
          } else if (found.group().contains("<!ENTITY")) {
            throw SqlException.unsupported("XML that declares entities")
                .withHint("Write their text out in the document.");
          }
          return found.group().replaceAll("[^\n]", "");
        });
  }

  private OpenElement start(XMLStreamReader in, @Nullable OpenElement parent) {
    if (parent != null) {
      endText(parent, true);
    }
    Map<String, Object> attributes = new HashMap<>();
    for (int i = 0; i < in.getAttributeCount(); i++) {
      String prefix = requireNonNullElse(in.getAttributePrefix(i), "");
      attributes.put(
          (prefix.isEmpty() ? "" : prefix + ":") + in.getAttributeLocalName(i),
          valueOf(in.getAttributeValue(i)));
    }
    return new OpenElement(
        in.getLocalName(),
        in.getLocation().getLineNumber(),
        attributes,
        new ArrayList<>(),
        new StringBuilder());
  }

  private VariantObject finish(OpenElement element) {
    endText(element, !element.content().isEmpty());
    return Xml.element(element.name(), element.attributes(), element.content(), shapes);
  }

  private void endText(OpenElement element, boolean besideElements) {
    String text = element.text().toString();
    element.text().setLength(0);
    if (!text.isBlank() || (keepsSpace && !besideElements)) {
      element.content().add(valueOf(keepsSpace ? text : text.strip()));
    }
  }

  private Object valueOf(String text) {
    if (convertsText && (text.equals("true") || text.equals("false"))) {
      return Boolean.valueOf(text);
    } else if (convertsText && NUMBER.matcher(text).matches()) {
      return text.contains("e") || text.contains("E")
          ? Double.valueOf(text)
          : Numbers.parseLiteral(text);
    }
    return text;
  }
}
