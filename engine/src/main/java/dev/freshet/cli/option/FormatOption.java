package dev.freshet.cli.option;

import picocli.CommandLine.Option;

/** The {@code --format} option. */
public final class FormatOption {
  private enum Format {
    TEXT,
    JSON
  }

  @Option(
      names = "--format",
      paramLabel = "text|json",
      description = "How to print results (default: text).")
  private Format format = Format.TEXT;

  public boolean isJson() {
    return format == Format.JSON;
  }
}
