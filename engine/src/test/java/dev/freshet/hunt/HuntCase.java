package dev.freshet.hunt;

import static java.util.Objects.requireNonNull;

import dev.freshet.design.Design;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A pipeline of the files under {@code hunts}, with what a hunt should say of it. */
record HuntCase(
    String name, String sql, String yaml, Optional<String> finding, Optional<String> cure) {
  static List<HuntCase> allIn(String file) {
    try (InputStream in = requireNonNull(HuntCase.class.getResourceAsStream("/hunts/" + file))) {
      return Stream.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^-- == "))
          .skip(1)
          .map(HuntCase::read)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static HuntCase read(String text) {
    String name = text.lines().findFirst().orElseThrow();
    return new HuntCase(
        name,
        text.lines()
            .skip(1)
            .filter(line -> !line.startsWith("--"))
            .collect(Collectors.joining("\n", "", "\n")),
        after("--: ", text).orElse(name.endsWith("(changes)") ? Hunts.CHANGES : Hunts.FEED),
        after("--> ", text),
        after("--+ ", text));
  }

  private static Optional<String> after(String mark, String text) {
    return text.lines()
        .filter(line -> line.startsWith(mark))
        .map(line -> line.substring(mark.length()))
        .findFirst();
  }

  Design design() {
    return Hunts.design(sql);
  }

  Hunt hunt() {
    return new Hunt(design(), Hunts.scenario(yaml), Hunts.BUDGET, false);
  }

  @Override
  public String toString() {
    return name;
  }
}
