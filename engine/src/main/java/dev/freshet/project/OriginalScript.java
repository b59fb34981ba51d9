package dev.freshet.project;

import dev.freshet.diagnostic.Source;
import dev.freshet.project.jinja.Rendered;
import java.util.List;

/**
 * One of the user's scripts, rendered. A variable that it merely prints stays in it as {@code {{
 * name }}}, however the script spelt it.
 *
 * @param home its path below the project's folder
 * @param ordered whether its name fixes its turn, as a numbered migration's does
 * @param guesses the variables without a value that its template had to compute with
 */
public record OriginalScript(
    String home, Rendered rendered, boolean ordered, List<String> guesses) {
  /** Its path as reports show it. */
  public String name() {
    return rendered.source().name();
  }

  public String text() {
    return rendered.text();
  }

  /** The rendered text, whose places are shown as those of the files that people edit. */
  public Source source() {
    return new Source(name(), text()).shownAs(span -> rendered.toWritten(span.start(), span.end()));
  }

  OriginalScript with(Rendered changed) {
    return new OriginalScript(home, changed, ordered, guesses);
  }
}
