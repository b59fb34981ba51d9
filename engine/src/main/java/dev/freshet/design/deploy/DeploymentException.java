package dev.freshet.design.deploy;

import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.diagnostic.SqlException;
import dev.freshet.diagnostic.Words;
import dev.freshet.verdict.Reason;
import dev.freshet.verdict.Verdict;

/** A run could not start, since its design or its setup is at fault. */
public final class DeploymentException extends RuntimeException {
  private final transient Diagnostic diagnostic;
  private final SqlException.Kind kind;
  private final String code;
  private final boolean lenientWouldRun;

  public DeploymentException(
      Diagnostic diagnostic, SqlException.Kind kind, String code, boolean lenientWouldRun) {
    super(diagnostic.render());
    this.diagnostic = diagnostic;
    this.kind = kind;
    this.code = code;
    this.lenientWouldRun = lenientWouldRun;
  }

  public DeploymentException(Diagnostic diagnostic, SqlException cause) {
    this(diagnostic, cause.kind(), cause.code(), false);
  }

  /** The fault, placed in the file as it is written. */
  public Diagnostic diagnostic() {
    return diagnostic;
  }

  public SqlException.Kind kind() {
    return kind;
  }

  public String code() {
    return code;
  }

  /** If the cause is a limit of Freshet, the verdict is inconclusive and not failed. */
  public Verdict verdict() {
    String file = diagnostic.span().source().name();
    Reason reason =
        kind == SqlException.Kind.UNSUPPORTED
            ? Reason.notSimulated(file, diagnostic.message(), false)
            : Reason.failed(
                    "failed-deployment",
                    file,
                    "The deployment failed: " + Words.sentence(diagnostic.message()))
                .withRemedy(diagnostic.hint());
    return Verdict.of(reason.at(diagnostic.span().toString()));
  }

  /** Whether only a rule that the lenient setting relaxes stands in the way. */
  public boolean lenientWouldRun() {
    return lenientWouldRun;
  }
}
