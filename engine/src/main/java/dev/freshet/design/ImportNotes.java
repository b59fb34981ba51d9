package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Span;
import dev.freshet.sql.Parser;
import dev.freshet.sql.token.Lexer;
import dev.freshet.sql.token.Token;
import dev.freshet.sql.tree.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * The comments that an import adds to a pipeline file, for what the statements themselves cannot
 * express.
 */
public final class ImportNotes {
  /** Stands above a statement that is kept only as a comment. */
  public static final String LEFT_OUT = "-- freshet: left out";

  /** Stands above a statement that holds a guess. */
  public static final String MADE_UP = "-- freshet: made up";

  /** Stands above a grant on FUTURE objects, and names one that was there before it. */
  public static final String AFTER = "-- freshet: after";

  private final List<Span> leftOut = new ArrayList<>();
  private final List<Span> madeUp = new ArrayList<>();
  private final IdentityHashMap<Statement, List<ObjectId>> older = new IdentityHashMap<>();

  private ImportNotes(Design design) {
    for (PipelineFile file : design.files()) {
      if (file.filled().text().contains("-- freshet:")) {
        Lexer.tokens(file.filled()).stream()
            .filter(token -> token.kind() == Token.Kind.COMMENT)
            .forEach(comment -> read(comment.span(), file, design));
      }
    }
  }

  public static ImportNotes of(Design design) {
    return design.derived(ImportNotes.class, ImportNotes::new);
  }

  private void read(Span comment, PipelineFile file, Design design) {
    String text = comment.text();
    if (text.startsWith(LEFT_OUT)) {
      leftOut.add(design.inFile(comment));
    } else if (text.startsWith(MADE_UP)) {
      madeUp.add(design.inFile(comment));
    } else if (text.startsWith(AFTER)) {
      file.entries().stream()
          .filter(entry -> entry.statement().span().end() > comment.start())
          .findFirst()
          .ifPresent(entry -> noteOlder(text.substring(AFTER.length()).strip(), comment, entry));
    }
  }

  private void noteOlder(String written, Span comment, PipelineFile.Entry entry) {
    Parser.grantIn(entry.statement())
        .flatMap(grant ->
            Parser.nameInString(written, comment)
                .map(name -> entry.scope().resolve(grant.kind(), name)))
        .ifPresent(id -> older.computeIfAbsent(entry.statement(), _ -> new ArrayList<>()).add(id));
  }

  public List<Span> leftOut() {
    return Collections.unmodifiableList(leftOut);
  }

  public List<Span> madeUp() {
    return Collections.unmodifiableList(madeUp);
  }

  /** The objects that a grant on FUTURE ones does not cover. */
  public List<ObjectId> madeBefore(Statement grant) {
    return older.getOrDefault(grant, List.of());
  }
}
