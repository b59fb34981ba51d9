package dev.freshet.query.function;

import static dev.freshet.query.function.Parameter.BOOLEAN;
import static dev.freshet.query.function.Parameter.ENVIRONMENT;
import static dev.freshet.query.function.Parameter.INTEGER;
import static dev.freshet.query.function.Parameter.TEXT;
import static dev.freshet.query.function.Parameter.VARIANT;
import static dev.freshet.query.function.Scalar.scalar;

import dev.freshet.value.Variants;
import dev.freshet.value.Xml;
import dev.freshet.value.XmlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Functions that read, write and look into XML. */
final class XmlFunctions {
  static final List<Scalar> ALL =
      List.of(
          scalar(
                  "PARSE_XML(text [, disable_auto_convert])",
                  "The element that XML text spells. Its numbers and Booleans are converted, unless"
                      + " told not to.")
              .form(Returns.OBJECT, TEXT, BOOLEAN.orElse(false), XmlFunctions::parse),
          scalar(
                  "CHECK_XML(text [, disable_auto_convert])",
                  "NULL if the text is valid XML, and else what is wrong with it.")
              .form(
                  Returns.TEXT,
                  TEXT,
                  BOOLEAN.orElse(false),
                  (text, _) ->
                      read(text, false, new ArrayList<>())
                          .map(XmlParser.Problem::message)
                          .orElse(null)),
          scalar(
                  "XMLGET(element, tag [, instance])",
                  "A child of an element, by its name and its number from 0. NULL if there is"
                      + " none.")
              .form(Returns.OBJECT, VARIANT, TEXT, INTEGER.orElse(0L), Xml::child),
          scalar("TO_XML(variant)", "A value as XML text.")
              .form(
                  Returns.TEXT,
                  Parameter.ANY,
                  ENVIRONMENT,
                  (value, environment) -> Xml.write(Variants.wrap(value), environment.zone())));

  private XmlFunctions() {}

  private static @Nullable Object parse(String text, boolean keepsText) {
    List<Object> documents = new ArrayList<>();
    read(text, !keepsText, documents)
        .ifPresent(problem -> {
          throw problem.error();
        });
    return documents.isEmpty() ? null : documents.getFirst();
  }

  private static Optional<XmlParser.Problem> read(
      String text, boolean convertsText, List<Object> documents) {
    return new XmlParser(convertsText, false)
        .read(text, 0, (element, _) -> documents.add(element))
        .or(() ->
            documents.size() > 1
                ? Optional.of(new XmlParser.Problem("more than one document in the input", 1))
                : Optional.empty());
  }
}
