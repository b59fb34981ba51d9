package dev.freshet.assist;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Small, sound pipelines to start from. Each is plain DDL, and is added as if it were pasted. */
public enum PipelinePattern {
  MIRROR("Mirror a table"),
  HISTORY("Keep history (SCD 2)"),
  APPEND("Append-only load"),
  DEAD_LETTERS("Dead-letter bad rows"),
  FAN_OUT("Fan out"),
  TASK_GRAPH("Task graph object"),
  STALENESS_ALERT("Staleness alert");

  private final String title;

  PipelinePattern(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String sql() {
    try (InputStream text =
        requireNonNull(PipelinePattern.class.getResourceAsStream("patterns/" + id() + ".sql"))) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
