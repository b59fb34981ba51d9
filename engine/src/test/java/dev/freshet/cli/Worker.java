package dev.freshet.cli;

import dev.freshet.design.Snapshot;
import dev.freshet.design.workspace.Workspace;
import dev.freshet.diagnostic.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** A program that does one kind of work over and over, and prints a line for each round done. */
final class Worker {
  private static final int FILES = 6;

  private Worker() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[1]);
    int rounds = Integer.parseInt(arguments[2]);
    for (int round = 1; round <= rounds; round++) {
      System.out.println(
          switch (arguments[0]) {
            case "save" -> saveNextEdition(folder);
            case "import" -> importScripts(folder, round);
            case "run" -> succeed("simulate", folder, "--format=json").json().get("run").asLong();
            case "draft" -> draftAndWait(folder);
            default -> throw new IllegalArgumentException(arguments[0]);
          });
    }
  }

  /**
   * A design whose every file tells its number. From one to the next, a file also comes and goes.
   */
  static Snapshot edition(int number) {
    Map<String, String> texts = new TreeMap<>();
    texts.put(Snapshot.SETTINGS, "format: 1\nname: '" + number + "'\n");
    texts.put("pipeline/only-in-" + number + ".sql", "-- " + number + "\n");
    for (int i = 0; i < FILES; i++) {
      texts.put("pipeline/part-" + i + ".sql", ("-- " + number + "\n").repeat(500));
    }
    return Snapshot.of(texts);
  }

  static int numberOf(Workspace workspace) {
    return Integer.parseInt(workspace.title());
  }

  /** Makes the next edition, unsaved. */
  static void advance(Workspace workspace) {
    int number = numberOf(workspace);
    workspace.remove("edit", "pipeline/only-in-" + number + ".sql");
    edition(number + 1).texts().forEach((file, text) -> workspace.replace("edit", file, text));
  }

  /** Tries until no other program's save is in the way. */
  private static int saveNextEdition(Path folder) {
    while (true) {
      Workspace workspace = Workspace.open(folder);
      advance(workspace);
      int number = numberOf(workspace);
      try {
        if (workspace.save().isEmpty()) {
          return number;
        }
      } catch (InputException refusal) {
        if (!refusal.getMessage().contains("another program")) {
          throw refusal;
        }
      }
    }
  }

  /** Odd rounds make a workspace, and even ones add to it. */
  static int importScripts(Path folder, int round) {
    succeed(
        "import",
        folder.resolveSibling("scripts-" + round % 2),
        "--into",
        workspaceOf(folder, round));
    return round;
  }

  static Path workspaceOf(Path folder, int round) {
    return folder.resolve(String.valueOf((round + 1) / 2)).resolve("shop");
  }

  private static int draftAndWait(Path folder) throws IOException {
    Workspace workspace = Workspace.open(folder);
    advance(workspace);
    workspace.saveDrafts();
    System.out.println("drafted");
    return System.in.read();
  }

  private static Outcome succeed(Object... arguments) {
    Outcome outcome = Outcome.of(arguments);
    if (outcome.status() != 0) {
      throw new IllegalStateException(outcome.toString());
    }
    return outcome;
  }
}
