package dev.freshet.server;

import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.function.Consumer;

/**
 * How a server runs.
 *
 * @param port 0 for any that is free
 * @param speed the virtual seconds that pass in a real one; with 0, time moves only when asked to
 * @param patience how long a request is held open before its client is told to poll
 * @param idleLimit how long a session lasts after its last request
 * @param bugs hears of each fault of Freshet's own that a request met
 */
public record ServerSettings(
    int port,
    String password,
    double speed,
    Duration patience,
    Duration idleLimit,
    Consumer<Throwable> bugs) {
  public static final int USUAL_PORT = 8765;

  private static final SecureRandom SECRETS = new SecureRandom();

  /** With the limits that Snowflake has. */
  public ServerSettings(int port, String password, double speed, Consumer<Throwable> bugs) {
    this(port, password, speed, Duration.ofSeconds(45), Duration.ofHours(4), bugs);
  }

  /** A password or a token that nobody can guess. */
  public static String newSecret() {
    byte[] bytes = new byte[16];
    SECRETS.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  @Override
  public String toString() {
    return "port " + port;
  }
}
