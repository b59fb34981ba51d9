package dev.freshet.account.ingest;

import dev.freshet.account.session.Session;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.catalog.Code;
import dev.freshet.catalog.Definition;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.stage.Options;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import java.util.List;
import java.util.Map;

/** What a pipe asks of the statements that change it, or the table that it loads. */
public final class PipeDdl {
  private PipeDdl() {}

  /** CREATE OR ALTER may change only whether a pipe is paused, and what it is described by. */
  static Definition.Pipe altered(
      CatalogObject pipe, Definition.Pipe wanted, Map<String, String> settings) {
    var present = (Definition.Pipe) pipe.definition();
    if (!wordsOf(present.copy()).equals(wordsOf(wanted.copy()))
        || Options.of(pipe).flag("AUTO_INGEST", false)
            != new Options(settings).flag("AUTO_INGEST", false)) {
      throw ErrorCode.COMPILATION
          .error("CREATE OR ALTER PIPE cannot change the COPY statement or AUTO_INGEST.")
          .withHint("Use CREATE OR REPLACE, which forgets the files that were loaded.");
    }
    return (present.pausedAt() == null) == (wanted.pausedAt() == null) || present.transferred()
        ? present
        : present.withPause(wanted.pausedAt(), false);
  }

  private static List<String> wordsOf(Code copy) {
    return Lexer.tokens(copy.statement().span()).stream().map(Token::text).toList();
  }

  /** A pipe changes its owner only while it is paused, and must then be forced to resume. */
  public static void beforeTransfer(CatalogObject object, Session session) {
    var pipe = (Definition.Pipe) object.definition();
    if (pipe.pausedAt() != null) {
      session.catalog().redefine(object, pipe.withPause(pipe.pausedAt(), true));
      return;
    }
    session
        .account()
        .rules()
        .refuse(
            ErrorCode.INVALID_STATE
                .error("Pipe " + object.fullName() + " is not in paused state.")
                .withHint("Pause it first, and resume it with SYSTEM$PIPE_FORCE_RESUME."));
  }
}
