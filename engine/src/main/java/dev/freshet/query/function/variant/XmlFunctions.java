package dev.freshet.query.function.variant;

import static dev.freshet.query.function.declare.FunctionParameter.BOOLEAN;
import static dev.freshet.query.function.declare.FunctionParameter.ENVIRONMENT;
import static dev.freshet.query.function.declare.FunctionParameter.INTEGER;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.FunctionParameter.VARIANT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;

import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.Variants;
import dev.freshet.value.Xml;
import dev.freshet.value.XmlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Functions that read, write and look into XML. */
public final class XmlFunctions {
  public static final List<ScalarDeclaration> ALL =
      List.of(
          scalar(
                  "PARSE_XML(text [, disable_auto_convert])",
                  "The element that XML text spells. Its numbers and Booleans are converted, unless"
                      + " told not to.")
              .form(ReturnTypes.OBJECT, TEXT, BOOLEAN.orElse(false), XmlFunctions::parse),
          scalar(
                  "CHECK_XML(text [, disable_auto_convert])",
                  "NULL if the text is valid XML, and else what is wrong with it.")
              .form(
                  ReturnTypes.TEXT,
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
              .form(ReturnTypes.OBJECT, VARIANT, TEXT, INTEGER.orElse(0L), Xml::child),
          scalar("TO_XML(variant)", "A value as XML text.")
              .form(
                  ReturnTypes.TEXT,
                  FunctionParameter.ANY,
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
