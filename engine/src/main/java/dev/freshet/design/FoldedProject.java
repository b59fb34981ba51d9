package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.Span;
import dev.freshet.project.OriginalScript;
import dev.freshet.project.ScriptProject;
import dev.freshet.verdict.Reason;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * A team's scripts folded into one definition of each object, as an import would write them, but
 * kept in memory. {@link Span#edited} maps the spans of its designs back to the scripts.
 */
public interface FoldedProject {
  /** Folding itself builds designs, scenarios and stand-ins, so a higher layer supplies it. */
  interface Folding {
    Folding INSTALLED =
        ServiceLoader.load(Folding.class, Folding.class.getClassLoader()).findFirst().orElseThrow();

    FoldedProject fold(Snapshot files, @Nullable String environment, @Nullable Path root);
  }

  ScriptProject scripts();

  /** The design without the statements that cannot be deployed. */
  Design runnable();

  /**
   * The design with the statements that cannot be deployed, so that the checker can report what is
   * wrong with each.
   */
  Design whole();

  /** What is wrong with the scripts, and is in neither design. */
  List<Diagnostic> problems();

  /** The statements that the runnable design goes without, each with the reason. */
  List<Diagnostic> leftOut();

  /** Why a run of the design is not a run of the whole project. */
  List<Reason> doubts();

  /** The text of the scenario that a project has until it is given one. */
  String firstScenario();

  /** An object's latest CREATE, and the ALTERs that followed it. */
  List<ScriptPlace> historyOf(ObjectId object);

  /** The statements that defined it before that CREATE, the first one first. */
  List<ScriptPlace> earlierOf(ObjectId object);

  /** SQL in which each name that the scripts make from a variable is written with that variable. */
  String withVariables(String sql);

  /** A quick likeness of the project once its files have changed, if one can be made. */
  Optional<FoldedProject> sketch(Snapshot before, Snapshot after);

  /** Whether it is such a likeness, which is only to be shown. */
  default boolean isSketch() {
    return false;
  }

  /** A part of a rendered script. */
  record ScriptPlace(OriginalScript script, int start, int end) {
    public Span written() {
      return script.rendered().toWritten(start, end);
    }

    /** Whether a loop or a macro made it, or Jinja did more in it than print variables. */
    public boolean isComputed() {
      return !script.rendered().isWhole(start, end);
    }
  }
}
