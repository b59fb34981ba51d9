package dev.freshet.check.pitfall;

import dev.freshet.check.report.Report;
import dev.freshet.check.report.Rule;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.Source;

/** Keys and passwords that are written into the SQL, and so end up in git and in query history. */
public final class CredentialPitfalls {
  private CredentialPitfalls() {}

  /** The text has its variables filled in. */
  public static void find(Source text, Report report) {
    for (Credentials.Literal literal : Credentials.in(text.text())) {
      report.add(
          Rule.LITERAL_CREDENTIAL,
          text.span(literal.start(), literal.end()),
          literal.setting()
              + " is a credential in plain text, which anyone with these files can read.",
          "Replace the key if it was ever shared. Give a stage a STORAGE_INTEGRATION, and set any"
              + " other secret outside the pipeline's files.");
    }
  }
}
