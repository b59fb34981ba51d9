package dev.freshet.cli.option;

import picocli.CommandLine.Option;

/** The option that names the user's own account. */
public final class ConnectionOption {
  public static final String DESCRIPTION = "An entry of Snowflake's connections.toml.";

  @Option(names = "--connection", required = true, paramLabel = "NAME", description = DESCRIPTION)
  public String name = "";
}
