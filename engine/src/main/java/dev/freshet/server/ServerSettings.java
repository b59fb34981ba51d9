package dev.freshet.server;

import dev.freshet.diagnostic.InputException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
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

  private static final int HIGHEST_PORT = 65_535;
  private static final long FASTEST = 1_000_000;
  private static final SecureRandom SECRETS = new SecureRandom();

  public ServerSettings {
    if (port < 0 || port > HIGHEST_PORT) {
      throw new InputException("The port must be from 0 to " + HIGHEST_PORT + ".");
    } else if (!(speed >= 0 && speed <= FASTEST)) {
      throw new InputException("The speed must be from 0 to " + FASTEST + ".");
    }
  }

  /** With the limits that Snowflake has. */
  public ServerSettings(int port, String password, double speed, Consumer<Throwable> bugs) {
    this(port, password, speed, Duration.ofSeconds(45), Duration.ofHours(4), bugs);
  }

  /** The password that the environment gives, if any. */
  public static Optional<String> chosenPassword() {
    return Optional.ofNullable(System.getenv("FRESHET_PASSWORD"))
        .filter(password -> !password.isEmpty());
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
