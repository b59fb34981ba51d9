package dev.freshet.query.function.text;

import static dev.freshet.query.function.declare.FunctionParameter.INTEGER;
import static dev.freshet.query.function.declare.FunctionParameter.TEXT;
import static dev.freshet.query.function.declare.ScalarDeclaration.scalar;
import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.function.declare.CodePoints;
import dev.freshet.query.function.declare.FunctionParameter;
import dev.freshet.query.function.declare.ReturnTypes;
import dev.freshet.query.function.declare.ScalarDeclaration;
import dev.freshet.value.JsonNull;
import dev.freshet.value.VariantArray;
import dev.freshet.value.VariantObject;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions that take URLs and IP addresses apart. They work on the text alone. */
public final class NetworkFunctions {
  private static final Pattern URL =
      Pattern.compile(
          "(?<scheme>[A-Za-z][A-Za-z0-9+.-]*):(?://(?<host>[^/?#]*?)(?::(?<port>\\d*))?(?:/|(?=[?#]|$)))?"
              + "(?<path>[^?#]*)(?:\\?(?<query>[^#]*))?(?:#(?<fragment>.*))?",
          Pattern.DOTALL);
  private static final FunctionParameter<Long> PERMISSIVE = INTEGER.orElse(0L);

  public static final List<ScalarDeclaration> ALL =
      List.of(
          scalar(
                  "PARSE_URL(url [, permissive])",
                  "The parts of a URL, as an object. If permissive is 1, a bad one gives an object"
                      + " with its error.")
              .form(ReturnTypes.OBJECT, TEXT, PERMISSIVE, NetworkFunctions::url),
          scalar(
                  "PARSE_IP(address, type [, permissive])",
                  "The parts of an 'INET' or 'CIDR' address of version 4 or 6, as an object.")
              .form(
                  ReturnTypes.OBJECT,
                  TEXT,
                  TEXT.compiled(String.class, NetworkFunctions::addressType),
                  PERMISSIVE,
                  NetworkFunctions::address));

  private NetworkFunctions() {}

  private static VariantObject url(String text, long permissive) {
    Matcher match = URL.matcher(text);
    if (!match.matches()) {
      return failure("URL", "scheme not specified", permissive);
    }
    Map<String, Object> parts = new HashMap<>();
    for (String part : match.namedGroups().keySet()) {
      parts.put(part, requireNonNullElse(match.group(part), JsonNull.INSTANCE));
    }
    String query = match.group("query");
    parts.put("parameters", query == null ? JsonNull.INSTANCE : parameters(query));
    return VariantObject.of(parts);
  }

  private static VariantObject parameters(String query) {
    Map<String, Object> parameters = new HashMap<>();
    for (String pair : CodePoints.tokens(query, "&")) {
      String[] sides = pair.split("=", 2);
      parameters.put(sides[0], sides.length == 1 ? JsonNull.INSTANCE : sides[1]);
    }
    return VariantObject.of(parameters);
  }

  private static String addressType(String type) {
    if (!type.matches("(?i)INET|CIDR")) {
      throw ErrorCode.INVALID_VALUE.error(
          "Invalid IP type '" + type + "': it must be 'INET' or 'CIDR'.");
    }
    return type.toLowerCase(Locale.ROOT);
  }

  private static VariantObject address(String text, String type, long permissive) {
    IpAddress address = IpAddress.parse(text);
    if (address == null) {
      return failure("IP", "invalid address '" + text + "'", permissive);
    } else if (type.equals("cidr") && !address.first().equals(address.value())) {
      return failure("IP", "'" + text + "' has bits set beyond its mask", permissive);
    }
    Map<String, Object> parts = new HashMap<>();
    parts.put("family", address.isVersion6() ? 6L : 4L);
    parts.put("host", address.host());
    parts.put("ip_type", type);
    parts.put("ip_fields", VariantArray.of(address.words()));
    parts.put("snowflake$type", "ip_address");
    parts.put(
        "netmask_prefix_length",
        address.prefix() == null ? JsonNull.INSTANCE : (Object) address.prefix().longValue());
    String key = address.isVersion6() ? "hex_ipv6" : "ipv4";
    Function<BigInteger, Object> shown =
        number -> address.isVersion6() ? "%032X".formatted(number) : (Object) number.longValue();
    parts.put(key, shown.apply(address.value()));
    if (address.prefix() != null) {
      parts.put(key + "_range_start", shown.apply(address.first()));
      parts.put(key + "_range_end", shown.apply(address.last()));
    }
    return VariantObject.of(parts);
  }

  private static VariantObject failure(String what, String problem, long permissive) {
    if (permissive == 0) {
      throw ErrorCode.BAD_ADDRESS.error("Error parsing " + what + ": " + problem);
    }
    return VariantObject.of(Map.of("error", problem));
  }
}
