package dev.freshet.importing.script;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.Source;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what Jinja would have taken out of a script into SQL comments. No line moves. */
final class JinjaComments {
  private static final Pattern TAG =
      Pattern.compile(
          "\\{%[-+]?\\s*((?:end)?(?:if|for|set|macro|block|call|filter|with|snapshot)|elif|else"
              + "|import|from|include|extends|do)\\b(.*?)[-+]?%}|\\{#(?:\\s.*?)?#}",
          Pattern.DOTALL);
  private static final Pattern CONSTANT =
      Pattern.compile("\\s*(\\w+)\\s*=\\s*(?:['\"]([^'\"]*)['\"]|(\\d+))\\s*");

  private final Map<String, String> values;
  private final List<Remark> unreadable;

  JinjaComments(Map<String, String> values, List<Remark> unreadable) {
    this.values = values;
    this.unreadable = unreadable;
  }

  /** Of an {@code if}, the first branch is taken, and a {@code for} is gone through once. */
  String withoutTags(String file, int firstLine, String text) {
    StringBuilder result = new StringBuilder();
    Source source = new Source(file, text);
    int copied = 0;
    int skippedDepth = 0;
    for (Matcher tag = TAG.matcher(text); tag.find(); ) {
      String word = requireNonNullElse(tag.group(1), "");
      if (skippedDepth == 0) {
        result.append(text, copied, tag.start());
        copied = tag.start();
        note(word, tag, new Remark(file, firstLine + source.lineOf(tag.start()) - 1, ""));
      }
      if (skippedDepth == 0 ? word.matches("else|elif|macro") : word.matches("if|for|macro")) {
        skippedDepth++;
      } else if (skippedDepth > 0 && word.matches("end(if|for|macro)")) {
        skippedDepth--;
      }
      if (skippedDepth == 0) {
        result.append("/* ").append(text.substring(copied, tag.end()).replace("*/", "* /"));
        result.append(" */");
        copied = tag.end();
      }
    }
    return result.append(text, copied, text.length()).toString();
  }

  private void note(String word, Matcher tag, Remark place) {
    Matcher constant = CONSTANT.matcher(requireNonNullElse(tag.group(2), ""));
    if (word.equals("set") && constant.matches()) {
      values.putIfAbsent(
          constant.group(1), constant.group(2) == null ? constant.group(3) : constant.group(2));
    } else if (!word.matches("|end.*|else|elif")) {
      String effect =
          switch (word) {
            case "if" -> "The first branch is taken, and the others are kept as a comment.";
            case "for" -> "What the loop holds is taken once.";
            default -> "It is kept as a comment.";
          };
      unreadable.add(
          new Remark(
              place.file(), place.line(), "Freshet does not run {% " + word + " %}. " + effect));
    }
  }
}
