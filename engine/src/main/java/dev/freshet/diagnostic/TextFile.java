package dev.freshet.diagnostic;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mozilla.universalchardet.UniversalDetector;

/** A file's text with plain line ends, and what it takes to write it back as it was. */
public final class TextFile {
  private static final int LARGEST = 32 << 20;
  private static final String BYTE_ORDER_MARK = Character.toString(0xFEFF);
  private static final Pattern LINE = Pattern.compile("([^\r\n]*)(\r\n|\r|\n)");

  private static final ScopedValue<Consumer<String>> LISTENER = ScopedValue.newInstance();

  private final Charset charset;
  private final boolean marked;
  private final String written;

  private TextFile(Charset charset, String decoded) {
    this.charset = charset;
    this.marked = decoded.startsWith(BYTE_ORDER_MARK);
    this.written = marked ? decoded.substring(1) : decoded;
  }

  /** Does some work, and tells of each file that it reads as anything but UTF-8. */
  public static <T> T tellingOfEncodings(Consumer<String> listener, Supplier<T> work) {
    Set<String> told = ConcurrentHashMap.newKeySet();
    return ScopedValue.where(
            LISTENER,
            note -> {
              if (told.add(note)) {
                listener.accept(note);
              }
            })
        .call(work::get);
  }

  public static TextFile read(Path path) {
    try (InputStream bytes = Files.newInputStream(path)) {
      return read(bytes, path.toString());
    } catch (IOException e) {
      String why =
          Files.exists(path) ? "Check that it is a file you may read." : "There is no such file.";
      throw new InputException("Cannot read " + path + ". " + why, e);
    }
  }

  /** The same from a stream, which an error calls by a name. */
  public static TextFile read(InputStream in, String name) throws IOException {
    byte[] bytes = in.readNBytes(LARGEST + 1);
    if (bytes.length > LARGEST) {
      throw new InputException(
          name
              + " is larger than "
              + (LARGEST >> 20)
              + " MB, which is more than Freshet reads. Split it, or load its rows from a data"
              + " file.");
    }
    return of(bytes, name);
  }

  public static TextFile of(byte[] bytes, String name) {
    Charset charset = charsetOf(bytes);
    if (!charset.equals(StandardCharsets.UTF_8) && LISTENER.isBound()) {
      LISTENER
          .get()
          .accept(
              name
                  + " is not UTF-8, and was read as "
                  + charset
                  + ". If a letter is wrong, save it as UTF-8.");
    }
    try {
      String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (text.indexOf('\0') >= 0) {
        throw new InputException(
            name
                + " holds zero bytes, so it is no text, or is UTF-16 with no byte order mark. Save"
                + " it as UTF-8.");
      }
      return new TextFile(charset, text);
    } catch (CharacterCodingException e) {
      throw new InputException(
          name + " is neither UTF-8 nor " + charset + " throughout. Save it as UTF-8.", e);
    }
  }

  /** Plain ASCII counts as UTF-8, in which a later edit is then saved. */
  private static Charset charsetOf(byte[] bytes) {
    var detector = new UniversalDetector();
    detector.handleData(bytes);
    detector.dataEnd();
    String name = requireNonNullElse(detector.getDetectedCharset(), "windows-1252");
    return bytes.length == 0 || name.equals("US-ASCII")
        ? StandardCharsets.UTF_8
        : Charset.forName(name);
  }

  public static String withPlainLineEnds(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }

  public String text() {
    return withPlainLineEnds(written);
  }

  /**
   * New text in this file's manner. It turns to UTF-8 only if its encoding cannot hold the text.
   */
  public byte[] encode(String text) {
    String whole = (marked ? BYTE_ORDER_MARK : "") + withOwnLineEnds(text);
    return whole.getBytes(charset.newEncoder().canEncode(whole) ? charset : StandardCharsets.UTF_8);
  }

  /** A line that the file had keeps its end, and a new one takes that of the line before. */
  private String withOwnLineEnds(String text) {
    if (written.indexOf('\r') < 0) {
      return text;
    }
    Map<String, Deque<String>> endsByLine = new HashMap<>();
    String end = "";
    for (Matcher line = LINE.matcher(written);
        line.lookingAt();
        line.region(line.end(), written.length())) {
      endsByLine.computeIfAbsent(line.group(1), _ -> new ArrayDeque<>()).add(line.group(2));
      end = end.isEmpty() ? line.group(2) : end;
    }
    List<String> lines = List.of(text.split("\n", -1));
    StringBuilder result = new StringBuilder();
    for (String line : lines.subList(0, lines.size() - 1)) {
      Deque<String> own = endsByLine.get(line);
      end = own == null || own.isEmpty() ? end : own.remove();
      result.append(line).append(end);
    }
    return result.append(lines.getLast()).toString();
  }
}
