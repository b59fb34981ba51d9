package dev.freshet.importing.fold;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Scope;
import dev.freshet.design.text.Template;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes names as the scripts do, so that one made from a variable stays so. */
public final class Spellings {
  private final Map<String, String> written = new HashMap<>();

  public void learn(Template template) {
    if (template.filled() == template.written()) {
      return;
    }
    for (Token token : Lexer.tokens(template.filled())) {
      Span place = template.toWritten(token.span());
      String text = place.text();
      // A variable that holds a dotted name cannot spell one part of it.
      boolean wholeName =
          template
                      .toWritten(token.span().source().span(token.span().end(), token.span().end()))
                      .start()
                  == place.end()
              && template
                      .toWritten(
                          token.span().source().span(token.span().start(), token.span().start()))
                      .end()
                  == place.start();
      if (token.isName() && text.contains("{{") && wholeName) {
        written.putIfAbsent(token.text(), text);
      }
    }
  }

  public String of(String part) {
    return written.getOrDefault(part, Scope.spell(part));
  }

  /** SQL in which each name that was made from a variable is written with that variable again. */
  public String respelled(String sql) {
    var text = new StringBuilder(sql);
    for (Token token : Lexer.tokens(new Source("", sql)).reversed()) {
      if (token.isName() && written.containsKey(token.text())) {
        text.replace(token.span().start(), token.span().end(), written.get(token.text()));
      }
    }
    return text.toString();
  }

  public String fullName(ObjectId id) {
    return id.parts().stream().map(this::of).collect(joining("."));
  }

  /** The shortest name that means an object in a scope. */
  String name(ObjectId id, Scope scope) {
    boolean local =
        id.parts().size() == 3
            && id.parts().subList(0, 2).equals(List.of(scope.database(), scope.schema()));
    return local ? of(id.name()) : fullName(id);
  }
}
