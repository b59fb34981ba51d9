package dev.freshet.value;

import static java.util.stream.Collectors.joining;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.diagnostic.SqlException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A format such as {@code YYYY-MM-DD HH24:MI}, for printing and for reading. */
public final class DateTimeFormat {
  /** The elements, each before any that is a prefix of it, with the text that each reads. */
  private enum Element {
    YYYY("YYYY", "\\d{1,4}"),
    YY("YY", "\\d{1,2}"),
    MONTH_NAME("MMMM", "[a-z]{3,9}"),
    MON("MON", "[a-z]{3,9}"),
    MM("MM", "\\d{1,2}"),
    DD("DD", "\\d{1,2}"),
    DY("DY", "[a-z]{3}"),
    HH24("HH24", "\\d{1,2}"),
    HH12("HH12", "\\d{1,2}"),
    HH("HH", "\\d{1,2}"),
    AM("AM", "[ap]m"),
    PM("PM", "[ap]m"),
    MI("MI", "\\d{1,2}"),
    SS("SS", "\\d{1,2}"),
    FF("FF", "\\d{1,9}"),
    TZH_TZM("TZH:TZM", "z|[+-]\\d{1,2}:\\d{2}"),
    TZHTZM("TZHTZM", "z|[+-]\\d{4}"),
    TZH("TZH", "z|[+-]\\d{1,2}"),
    UUUU("UUUU", "\\d{1,4}"),
    SHORT_YEAR("Y", "\\d{1,2}"),
    SHORT_MONTH("MO", "\\d{1,2}"),
    SHORT_DAY("D", "\\d{1,2}"),
    H24("H24", "\\d{1,2}"),
    H12("H12", "\\d{1,2}"),
    SHORT_HOUR("H", "\\d{1,2}"),
    SHORT_MINUTE("ME", "\\d{1,2}"),
    SHORT_SECOND("S", "\\d{1,2}"),
    SHORT_HALF("P", "[ap]"),
    LITERAL("", "");

    private final String spelling;
    private final String regex;

    Element(String spelling, String regex) {
      this.spelling = spelling;
      this.regex = regex;
    }
  }

  /** The text is that of a literal, or the number of digits after FF. */
  private record Piece(Element element, String text) {}

  private static final DateTimeFormat DATE = of("YYYY-MM-DD");
  private static final DateTimeFormat TIME = of("HH24:MI:SS");
  private static final DateTimeFormat WALL_CLOCK = of("YYYY-MM-DD HH24:MI:SS.FF3");
  private static final DateTimeFormat WITH_OFFSET = of("YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM");

  private final String source;
  private final List<Piece> pieces;
  private final Pattern reader;

  private DateTimeFormat(String source, List<Piece> pieces) {
    this.source = source;
    this.pieces = pieces;
    this.reader =
        Pattern.compile(
            pieces.stream().map(DateTimeFormat::regex).collect(joining()),
            Pattern.CASE_INSENSITIVE);
  }

  public static DateTimeFormat of(String format) {
    List<Piece> pieces = new ArrayList<>();
    int at = 0;
    while (at < format.length()) {
      Element element = elementAt(format, at);
      int start = at + element.spelling.length();
      if (format.charAt(at) == '"') {
        int close = format.indexOf('"', at + 1);
        int end = close < 0 ? format.length() : close;
        pieces.add(new Piece(Element.LITERAL, format.substring(at + 1, end)));
        at = end + 1;
      } else {
        boolean hasDigits =
            element == Element.FF
                && start < format.length()
                && Character.isDigit(format.charAt(start));
        at = element == Element.LITERAL || hasDigits ? format.offsetByCodePoints(start, 1) : start;
        pieces.add(new Piece(element, format.substring(start, at)));
      }
    }
    return new DateTimeFormat(format, List.copyOf(pieces));
  }

  /** The format in which a value is cast to text. */
  static DateTimeFormat defaultFor(Temporal value) {
    return switch (value) {
      case LocalDate _ -> DATE;
      case LocalTime _ -> TIME;
      case LocalDateTime _ -> WALL_CLOCK;
      default -> WITH_OFFSET;
    };
  }

  /** Prints a {@link Timestamps#local} value. */
  public String format(Temporal value) {
    return format(value, 9);
  }

  /** Prints a value whose type has this many fractional digits, which a bare FF shows. */
  public String format(Temporal value, int fractionDigits) {
    LocalDateTime wall = Timestamps.wallClock(value);
    StringBuilder out = new StringBuilder();
    for (Piece piece : pieces) {
      out.append(
          switch (piece.element) {
            case YYYY, UUUU -> padded(wall.getYear(), 4);
            case YY -> padded(Math.floorMod(wall.getYear(), 100), 2);
            case MONTH_NAME -> capitalized(wall.getMonth().name());
            case MON -> capitalized(wall.getMonth().name().substring(0, 3));
            case MM -> padded(wall.getMonthValue(), 2);
            case DD -> padded(wall.getDayOfMonth(), 2);
            case DY -> capitalized(wall.getDayOfWeek().name().substring(0, 3));
            case HH24, HH -> padded(wall.getHour(), 2);
            case HH12 -> padded(wall.get(ChronoField.CLOCK_HOUR_OF_AMPM), 2);
            case AM, PM -> wall.getHour() < 12 ? "AM" : "PM";
            case MI -> padded(wall.getMinute(), 2);
            case SS -> padded(wall.getSecond(), 2);
            case FF ->
                padded(wall.getNano(), 9)
                    .substring(
                        0, piece.text.isEmpty() ? fractionDigits : Integer.parseInt(piece.text));
            case TZH_TZM -> offset(value);
            case TZHTZM -> offset(value).replace(":", "");
            case TZH -> offset(value).replaceFirst(":.*", "");
            case SHORT_YEAR -> Math.floorMod(wall.getYear(), 100);
            case SHORT_MONTH -> wall.getMonthValue();
            case SHORT_DAY -> wall.getDayOfMonth();
            case H24, SHORT_HOUR -> wall.getHour();
            case H12 -> wall.get(ChronoField.CLOCK_HOUR_OF_AMPM);
            case SHORT_MINUTE -> wall.getMinute();
            case SHORT_SECOND -> wall.getSecond();
            case SHORT_HALF -> wall.getHour() < 12 ? "A" : "P";
            case LITERAL -> piece.text;
          });
    }
    return out.toString();
  }

  /** Reads a text as a value of a date, time or timestamp type. */
  public Temporal parse(String text, SqlType type, ZoneId zone) {
    return parse(text, type, zone, Conventions.DEFAULT.centuryStart());
  }

  /** The same, where a year of two digits is the first from {@code centuryStart} on. */
  public Temporal parse(String text, SqlType type, ZoneId zone, int centuryStart) {
    if (source.equalsIgnoreCase("AUTO")) {
      return Timestamps.convert(DateTimeText.parse(text, type), type, zone);
    }
    Matcher match = reader.matcher(text.strip());
    try {
      if (match.matches()) {
        return Timestamps.convert(assemble(match, centuryStart), type, zone);
      }
    } catch (DateTimeException noSuchTime) {
      throw cannotParse(text, type);
    }
    throw cannotParse(text, type);
  }

  private SqlException cannotParse(String text, SqlType type) {
    String what = type.isTimestamp() ? "timestamp" : type.kind().name().toLowerCase(Locale.ROOT);
    return ErrorCode.BAD_FORMAT.error(
        "Can't parse '" + text + "' as " + what + " with format '" + source + "'");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DateTimeFormat format && source.equals(format.source);
  }

  @Override
  public int hashCode() {
    return source.hashCode();
  }

  private Temporal assemble(Matcher match, int centuryStart) {
    // Any day is valid in January, and the month is set last so that an impossible date fails.
    LocalDateTime wall = LocalDate.EPOCH.atStartOfDay();
    int month = 1;
    String half = null;
    ZoneOffset offset = null;
    for (int i = 0; i < pieces.size(); i++) {
      String text = match.group(i + 1);
      switch (pieces.get(i).element) {
        case YYYY, UUUU -> wall = wall.withYear(Integer.parseInt(text));
        case YY, SHORT_YEAR ->
            wall =
                wall.withYear(
                    centuryStart + Math.floorMod(Integer.parseInt(text) - centuryStart, 100));
        case MONTH_NAME, MON, MM, SHORT_MONTH -> month = DateTimeText.month(text);
        case DD, SHORT_DAY -> wall = wall.withDayOfMonth(Integer.parseInt(text));
        case HH24, HH12, HH, H24, H12, SHORT_HOUR -> wall = wall.withHour(Integer.parseInt(text));
        case AM, PM -> half = text;
        case SHORT_HALF -> half = text + "M";
        case MI, SHORT_MINUTE -> wall = wall.withMinute(Integer.parseInt(text));
        case SS, SHORT_SECOND -> wall = wall.withSecond(Integer.parseInt(text));
        case FF -> wall = wall.withNano(DateTimeText.nanos(text));
        case TZH_TZM, TZHTZM, TZH -> offset = DateTimeText.offset(text);
        case DY, LITERAL -> {}
      }
    }
    LocalTime time = wall.toLocalTime().withHour(DateTimeText.hourOfDay(wall.getHour(), half));
    wall = LocalDate.of(wall.getYear(), month, wall.getDayOfMonth()).atTime(time);
    return offset == null ? wall : wall.atOffset(offset);
  }

  /** The short elements are single letters, so they count only in a word that is all elements. */
  private static Element elementAt(String format, int at) {
    Element element = spelledAt(format, at);
    return element.compareTo(Element.SHORT_YEAR) < 0 || isAllElements(format, at)
        ? element
        : Element.LITERAL;
  }

  private static boolean isAllElements(String format, int within) {
    int at = within;
    while (at > 0 && Character.isLetter(format.charAt(at - 1))) {
      at--;
    }
    while (at < format.length() && Character.isLetter(format.charAt(at))) {
      Element element = spelledAt(format, at);
      if (element == Element.LITERAL) {
        return false;
      }
      at += element.spelling.length();
    }
    return true;
  }

  private static Element spelledAt(String format, int at) {
    for (Element element : Element.values()) {
      if (format.regionMatches(true, at, element.spelling, 0, element.spelling.length())) {
        return element;
      }
    }
    return Element.LITERAL;
  }

  private static String regex(Piece piece) {
    if (piece.element != Element.LITERAL) {
      // Possessive, so that digits are never handed back to make a wrong date fit.
      return "((?>" + piece.element.regex + "))";
    }
    return piece.text.isBlank() ? "(\\s*+)" : "(" + Pattern.quote(piece.text) + ")";
  }

  private static String offset(Temporal value) {
    return value.isSupported(ChronoField.OFFSET_SECONDS) ? ZoneOffset.from(value).getId() : "Z";
  }

  private static String padded(int value, int width) {
    String digits = Integer.toString(value);
    return digits.length() >= width || value < 0
        ? digits
        : "0".repeat(width - digits.length()) + digits;
  }

  private static String capitalized(String name) {
    return name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT);
  }
}
