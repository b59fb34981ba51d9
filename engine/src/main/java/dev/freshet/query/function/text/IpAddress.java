package dev.freshet.query.function.text;

import java.math.BigInteger;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An IP address as it was written.
 *
 * @param prefix the length of its network's part, if it has one after a slash
 */
record IpAddress(String host, BigInteger value, @Nullable Integer prefix) {
  /** What an address looks like within a text. Not all that looks so is one. */
  static final Pattern WRITTEN =
      Pattern.compile(
          "((?:\\p{XDigit}{0,4}:){2,7}(?:\\d{1,3}(?:\\.\\d{1,3}){3}|\\p{XDigit}{0,4})|\\d{1,3}(?:\\.\\d{1,3}){3})(?:/(\\d{1,3}))?");

  private static final BigInteger MAPPED_FROM_VERSION_4 =
      BigInteger.valueOf(0xFFFFL << Integer.SIZE);

  /** Null if the text is no address. A literal is only parsed, and never looked up. */
  static @Nullable IpAddress parse(String text) {
    Matcher match = WRITTEN.matcher(text);
    if (!match.matches()) {
      return null;
    }
    InetAddress literal;
    try {
      literal = InetAddress.ofLiteral(match.group(1));
    } catch (IllegalArgumentException _) {
      return null;
    }
    var value = new BigInteger(1, literal.getAddress());
    // Java gives ::ffff:1.2.3.4 as the version 4 address that it stands for.
    boolean mapped = text.contains(":") && !(literal instanceof Inet6Address);
    Integer prefix = match.group(2) == null ? null : Integer.valueOf(match.group(2));
    var address =
        new IpAddress(match.group(1), mapped ? value.or(MAPPED_FROM_VERSION_4) : value, prefix);
    return address.hostBits() < 0 ? null : address;
  }

  boolean isVersion6() {
    return host.contains(":");
  }

  BigInteger first() {
    return value.shiftRight(hostBits()).shiftLeft(hostBits());
  }

  BigInteger last() {
    return first().add(BigInteger.ONE.shiftLeft(hostBits())).subtract(BigInteger.ONE);
  }

  boolean covers(IpAddress other) {
    return isVersion6() == other.isVersion6()
        && first().compareTo(other.first()) <= 0
        && last().compareTo(other.last()) >= 0;
  }

  /** Four numbers of 32 bits, of which a version 4 address fills only the first. */
  List<Long> words() {
    BigInteger aligned = isVersion6() ? value : value.shiftLeft(3 * Integer.SIZE);
    return Stream.of(3, 2, 1, 0)
        .map(word -> Integer.toUnsignedLong(aligned.shiftRight(word * Integer.SIZE).intValue()))
        .toList();
  }

  private int hostBits() {
    return prefix == null ? 0 : (isVersion6() ? 4 : 1) * Integer.SIZE - prefix;
  }
}
