package dev.freshet.scenario.values;

import static java.util.Objects.requireNonNullElseGet;

import dev.freshet.value.SqlType;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline requires of a value: the parts of it that the pipeline reads, or else a type and
 * the words that it tests for.
 */
public final class Need {
  final SequencedMap<String, Need> fields = new LinkedHashMap<>();
  final SortedMap<Integer, Need> parts = new TreeMap<>();

  /** The requirements that apply only to records of one kind, by the word that marks that kind. */
  final SequencedMap<String, Need> kinds = new LinkedHashMap<>();

  /** SQL for values that get past the pipeline's tests. */
  final SequencedSet<String> words = new LinkedHashSet<>();

  /** The record that holds it: a table, or the files that one statement reads. */
  final Object record;

  /** The kind of record that it is a piece of, if its table has several. */
  final RecordKinds.@Nullable Kind kind;

  @Nullable Need element;
  String delimiter = "";
  String encoding = "";

  /** Whether its bytes are written in hex somewhere, which doubles their length. */
  boolean isWrittenInHex;

  int skippedCharacters;
  boolean takesOnlyItsWords;

  /** Whether a long CASE translates it, so that only the words in that CASE make sense. */
  boolean isLookedUp;

  boolean isTestedForNull;
  boolean isRequired;
  boolean mustBeText;
  boolean isReadByPath;
  boolean isComparedWithThePast;

  /** SQL for a value that other feeds generate too, so that rows join, or stay distinct. */
  @Nullable String key;

  /** SQL for the word that tells the kind of a row, if it has pieces by kind. */
  @Nullable String kindOfRow;

  private SqlType type = SqlType.TEXT;
  private boolean typeIsDirect;
  private boolean isUsedAsText;
  private String format = "";
  private String column = "";

  public Need() {
    this(new Object(), null);
  }

  Need(Object record, RecordKinds.@Nullable Kind kind) {
    this.record = record;
    this.kind = kind;
  }

  public SequencedMap<String, Need> fields() {
    return fields;
  }

  public Optional<Need> element() {
    return Optional.ofNullable(element);
  }

  /** Whether anything is read inside it, as JSON. */
  public boolean isNested() {
    return !fields.isEmpty() || element != null || !kinds.isEmpty();
  }

  /** What it must convert to. Every value converts to text that is long enough. */
  public SqlType type() {
    return type;
  }

  /** How a date or a time in it is read, or nothing. */
  public String format() {
    return format;
  }

  /** The name of the first column that it goes into, or nothing. */
  public String column() {
    return column;
  }

  /** Whether it is stored in, compared with or handled as text. */
  public boolean isUsedAsText() {
    return isUsedAsText;
  }

  /** Whether it is given as it is to a function that takes only text, such as TRY_CAST. */
  public boolean mustBeText() {
    return mustBeText;
  }

  /** Whether a path or FLATTEN is applied to it as it is, so that it cannot be text. */
  public boolean isReadByPath() {
    return isReadByPath;
  }

  /** Whether it, or a piece of it, must agree with other rows. */
  public boolean hasKey() {
    return key != null || kindOfRow != null || pieces().anyMatch(Need::hasKey);
  }

  /** Whether it can simply count up from 1, as the key of a feed does. */
  public boolean canCount() {
    return isPlain()
        && encoding.isEmpty()
        && skippedCharacters == 0
        && (type.isNumeric() || type.kind() == SqlType.Kind.TEXT)
        && (key == null ? words.isEmpty() : key.equals(MadeUpValues.ROW_NUMBER));
  }

  /** How many digits a count may have, here and wherever it is copied to. */
  public int digits() {
    return digitsOf(type);
  }

  /** The same, in a column of some type. */
  public int digitsIn(SqlType declared) {
    return Math.min(digits(), digitsOf(declared));
  }

  private static int digitsOf(SqlType type) {
    return type.kind() == SqlType.Kind.NUMBER || type.kind() == SqlType.Kind.TEXT
        ? type.wholeDigits()
        : SqlType.MAX_PRECISION;
  }

  /** Whether any text will do for the pieces that are taken from it. */
  boolean isPlain() {
    return !isNested()
        && parts.values().stream()
            .allMatch(part -> part.isPlain() && part.type.kind() == SqlType.Kind.TEXT);
  }

  private Stream<Need> pieces() {
    return Stream.of(
            fields.values().stream(),
            Stream.ofNullable(element),
            parts.values().stream(),
            kinds.values().stream())
        .flatMap(each -> each);
  }

  Need at(List<PathStep> path) {
    Need need = this;
    for (PathStep step : path) {
      need = need.piece(step);
    }
    return need;
  }

  /** A text can be split in only one way, so the first way that is found wins. */
  private Need piece(PathStep step) {
    return switch (step) {
      case PathStep.OfKind(RecordKinds.Kind only) ->
          kinds.computeIfAbsent(only.word(), _ -> new Need(record, only));
      case PathStep.Key(String name) -> fields.computeIfAbsent(name, _ -> new Need(record, kind));
      case PathStep.Element _ -> {
        element = requireNonNullElseGet(element, () -> new Need(record, kind));
        yield element;
      }
      case PathStep.Part(String by, int number) -> {
        delimiter = delimiter.isEmpty() ? by : delimiter;
        yield delimiter.equals(by)
            ? parts.computeIfAbsent(number, _ -> new Need(record, kind))
            : new Need();
      }
      case PathStep.Decoded(String name) -> {
        encoding = name;
        yield this;
      }
      case PathStep.After(int characters) -> {
        skippedCharacters = Math.max(skippedCharacters, characters);
        yield this;
      }
    };
  }

  void goesInto(String name) {
    column = column.isEmpty() ? name : column;
  }

  /**
   * Of two types in one family, the narrower wins. Across families, the first that is not text
   * wins, and a conversion of the value itself takes priority over a conversion of something
   * computed from it.
   */
  void convertsTo(SqlType wanted, String how, boolean direct) {
    isUsedAsText |= direct && wanted.kind() == SqlType.Kind.TEXT;
    if (wanted.kind() == SqlType.Kind.NULL) {
      return;
    } else if (wanted.kind() == type.kind()) {
      type = wanted.wholeDigits() < type.wholeDigits() ? wanted : type;
      typeIsDirect |= direct;
    } else if (wanted.kind() != SqlType.Kind.TEXT && replaces(wanted, direct)) {
      type = wanted;
      typeIsDirect = direct;
    } else if (wanted.kind() == SqlType.Kind.TEXT && type.kind() == SqlType.Kind.VARIANT) {
      type = wanted;
    }
    format = format.isEmpty() && direct ? how : format;
  }

  private boolean replaces(SqlType wanted, boolean direct) {
    if (wanted.kind() == SqlType.Kind.VARIANT) {
      return type.equals(SqlType.TEXT);
    }
    return type.kind() == SqlType.Kind.TEXT
        || type.kind() == SqlType.Kind.VARIANT
        || (direct && !typeIsDirect);
  }
}
