package dev.freshet.scenario.generate;

import dev.freshet.query.analysis.Term;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The kinds of row that a stream returns, and which writes take them. */
enum StreamRow {
  INSERTED("INSERT", false),
  DELETED("DELETE", false),
  NEW_HALF("INSERT", true),
  OLD_HALF("DELETE", true);

  private final String action;
  private final boolean isUpdate;

  StreamRow(String action, boolean isUpdate) {
    this.action = action;
    this.isUpdate = isUpdate;
  }

  /** Whether a condition is true of every such row, whatever its data. */
  boolean passes(Term condition) {
    return valueOf(condition).equals(Optional.of(true));
  }

  /** Whether it is true of none. */
  boolean fails(Term condition) {
    return valueOf(condition).equals(Optional.of(false));
  }

  private Optional<Object> valueOf(Term term) {
    return switch (term.unnamed()) {
      case Term.Constant constant -> Optional.ofNullable(constant.value());
      case Term.Column column when column.id().name().equals("METADATA$ACTION") ->
          Optional.of(action);
      case Term.Column column when column.id().name().equals("METADATA$ISUPDATE") ->
          Optional.of(isUpdate);
      case Term.Column column -> Optional.ofNullable(column.definition()).flatMap(this::valueOf);
      case Term.Call call ->
          valueOf(call.function(), call.inputs().stream().map(this::valueOf).toList());
      default -> Optional.empty();
    };
  }

  private static Optional<Object> valueOf(String function, List<Optional<Object>> inputs) {
    if (function.equals("AND") || function.equals("OR")) {
      boolean deciding = function.equals("OR");
      if (inputs.contains(Optional.<Object>of(deciding))) {
        return Optional.of(deciding);
      }
      return inputs.stream().allMatch(Optional::isPresent)
          ? Optional.of(!deciding)
          : Optional.empty();
    }
    List<String> texts =
        inputs.stream().flatMap(Optional::stream).map(StreamRow::comparable).toList();
    if (texts.size() < inputs.size()) {
      return Optional.empty();
    }
    return switch (function) {
      case Term.Call.CAST -> inputs.getFirst();
      case Term.Call.NOT -> Optional.of(texts.getFirst().equals("false"));
      case "EQUAL", Term.Call.IN -> Optional.of(texts.lastIndexOf(texts.getFirst()) > 0);
      case "NOT_EQUAL" -> Optional.of(!texts.getFirst().equals(texts.getLast()));
      default -> Optional.empty();
    };
  }

  /** METADATA$ISUPDATE is often compared with the text 'TRUE'. */
  private static String comparable(Object value) {
    String text = value.toString();
    return text.matches("(?i)true|false") ? text.toLowerCase(Locale.ROOT) : text;
  }
}
