package dev.freshet.designer.scenario;

import dev.freshet.design.text.TextEdit;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.document.Labels;
import dev.freshet.designer.widget.Notices;
import dev.freshet.diagnostic.InputException;
import dev.freshet.scenario.ScenarioFile;
import dev.freshet.scenario.model.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The workspace's scenarios, and the one that is chosen. Every change to it is a step of undo. */
public final class Scenarios {
  /** The scenarios that there are to choose from, and the chosen one. */
  public record Choice(List<String> names, String name) {}

  private final Document document;
  private final Notices notices;
  private final ObjectProperty<Choice> choice =
      new SimpleObjectProperty<>(new Choice(List.of(), Scenario.DEFAULT_NAME));

  public Scenarios(Document document, Notices notices) {
    this.document = document;
    this.notices = notices;
    choose(name());
    // First in line, so that no other listener finds a scenario chosen that has just gone.
    document.design().subscribe(() -> choose(name()));
  }

  public ObservableValue<Choice> choice() {
    return choice;
  }

  public String name() {
    return choice.get().name();
  }

  /** Chooses a scenario, or the default one if there is none of that name. */
  public void choose(String wanted) {
    List<String> written = document.workspace().snapshot().scenarioNames();
    List<String> names = written.isEmpty() ? List.of(Scenario.DEFAULT_NAME) : written;
    var next =
        new Choice(
            names,
            Stream.of(wanted, Scenario.DEFAULT_NAME)
                .filter(names::contains)
                .findFirst()
                .orElse(names.getFirst()));
    if (!next.equals(choice.get())) {
      choice.set(next);
    }
  }

  /** The chosen scenario. It throws an {@link InputException} if its text is not valid. */
  public ScenarioFile file() {
    return ScenarioFile.of(document.current(), name());
  }

  /**
   * Puts a scenario that was made up for a run among the workspace's files, if it feeds anything.
   */
  public void keep(ScenarioFile madeUp) {
    if (document.workspace().snapshot().scenarioNames().isEmpty()
        && !madeUp.scenario().feeds().isEmpty()) {
      write("add the default scenario", madeUp.path(), madeUp.text());
    }
  }

  /** Hears of every edit to the workspace, and of every choice. */
  void onChange(Runnable listener) {
    document.design().subscribe(listener);
    choice.subscribe(listener);
  }

  Document document() {
    return document;
  }

  Notices notices() {
    return notices;
  }

  String path() {
    return document.workspace().snapshot().scenarioFile(name());
  }

  boolean isWritten() {
    return document.workspace().snapshot().texts().containsKey(path());
  }

  /** The chosen scenario's text, valid or not. */
  String text() {
    return isWritten() ? document.workspace().text(path()) : file().text();
  }

  Optional<ScenarioFile> valid() {
    try {
      return Optional.of(file());
    } catch (InputException _) {
      return Optional.empty();
    }
  }

  /** Edits the chosen scenario, or tells the user why not. */
  public boolean change(String label, UnaryOperator<ScenarioFile> edit) {
    try {
      return write(label, path(), edit.apply(file()).text());
    } catch (InputException refusal) {
      notices.refuse(
          valid().isEmpty()
              ? "Mend " + path() + " first. " + describe(refusal)
              : describe(refusal));
      return false;
    }
  }

  static String describe(InputException problem) {
    return problem.diagnostic().map(Labels::problem).orElse(String.valueOf(problem.getMessage()));
  }

  /** Applies a keystroke that leaves the YAML as given. */
  void type(String text) {
    document.type(TextEdit.between(path(), document.workspace().text(path()), text));
  }

  /** Adds a copy of the chosen scenario, and chooses it. */
  void duplicate() {
    String copy =
        IntStream.iterate(2, number -> number + 1)
            .mapToObj(number -> name() + "-" + number)
            .filter(this::isFree)
            .findFirst()
            .orElseThrow();
    String text = text();
    document.edit(
        "add the scenario " + copy,
        () -> {
          document.workspace().replace("keep", path(), text);
          document
              .workspace()
              .replace("copy", document.workspace().snapshot().scenarioFile(copy), text);
        });
    choose(copy);
  }

  void rename(String typed) {
    String wanted = typed.strip();
    if (!wanted.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} _-]{0,79}")) {
      notices.refuse(
          "A scenario's name is that of its file. Use up to 80 letters, digits, spaces, - and _.");
    } else if (!isFree(wanted)) {
      notices.refuse("There is a scenario called " + wanted + " already.");
    } else {
      String text = text();
      String old = path();
      document.edit(
          "rename the scenario " + name(),
          () -> {
            document
                .workspace()
                .replace("add", document.workspace().snapshot().scenarioFile(wanted), text);
            document.workspace().remove("remove", old);
          });
      choose(wanted);
    }
  }

  void delete() {
    document.edit(
        "delete the scenario " + name(), () -> document.workspace().remove("remove", path()));
  }

  /** Some file systems ignore case. */
  private boolean isFree(String name) {
    return choice.get().names().stream().noneMatch(name::equalsIgnoreCase);
  }

  private boolean write(String label, String path, String text) {
    return document.edit(label, () -> document.workspace().replace(label, path, text));
  }
}
