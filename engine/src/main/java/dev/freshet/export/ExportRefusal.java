package dev.freshet.export;

import dev.freshet.diagnostic.Diagnostic;
import java.util.List;

/** An export is not written, since it would not mean what the design's author does. */
public final class ExportRefusal extends RuntimeException {
  private final transient List<Diagnostic> reasons;

  ExportRefusal(List<Diagnostic> reasons) {
    super(reasons.getFirst().render());
    this.reasons = List.copyOf(reasons);
  }

  /** Each with its place and its way out. */
  public List<Diagnostic> reasons() {
    return reasons;
  }
}
