package dev.freshet.scenario;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.catalog.ObjectId;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.Snapshot;
import dev.freshet.design.text.TextEdit;
import dev.freshet.design.yaml.YamlEdits;
import dev.freshet.design.yaml.YamlNode;
import dev.freshet.diagnostic.Credentials;
import dev.freshet.diagnostic.InputException;
import dev.freshet.diagnostic.Source;
import dev.freshet.diagnostic.Suggestions;
import dev.freshet.scenario.model.Check;
import dev.freshet.scenario.model.Durations;
import dev.freshet.scenario.model.Fault;
import dev.freshet.scenario.model.Feed;
import dev.freshet.scenario.model.Scenario;
import dev.freshet.scenario.model.ScenarioPart;
import dev.freshet.scenario.model.StandInSetting;
import dev.freshet.scenario.model.Step;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.ObjectKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A scenario together with its YAML text. Each edit returns a new file that keeps the comments and
 * the formatting, or throws an {@link InputException} if the result would not be a valid scenario.
 * The part to change or remove must come from this file.
 */
public final class ScenarioFile {
  private final Source source;
  private final YamlNode root;
  private final Scenario scenario;

  private final Function<YamlNode, Scenario> reader;

  private ScenarioFile(Source source, Function<YamlNode, Scenario> reader) {
    this.source = source;
    this.reader = reader;
    this.root = YamlNode.parse(source);
    this.scenario = reader.apply(root);
  }

  private ScenarioFile(ScenarioFile same, Scenario scenario) {
    this.source = same.source;
    this.reader = same.reader;
    this.root = same.root;
    this.scenario = scenario;
  }

  public static ScenarioFile read(Source source) {
    return new ScenarioFile(source, ScenarioReader::read);
  }

  /** The keys that a task's test shares with a scenario, as one in which no time passes. */
  public static ScenarioFile ofTest(Source source) {
    return new ScenarioFile(source, ScenarioReader::readSurroundings);
  }

  /** Its setup and its stand-ins, as lines of a task's test. */
  public String surroundings() {
    return yamlList("setup", scenario.setup().stream().map(YamlEdits::scalar).toList())
        + yamlList(
            "stand_ins",
            scenario.standIns().stream().map(standIn -> PartYaml.of(standIn).toLine()).toList());
  }

  private static String yamlList(String key, List<String> items) {
    return items.isEmpty() ? "" : key + ":\n  - " + String.join("\n  - ", items) + "\n";
  }

  /**
   * One of a design's scenarios. If the design has none, a default one is generated, which is not
   * yet saved among its files.
   */
  public static ScenarioFile of(Design design, String name) {
    Snapshot snapshot = design.snapshot();
    List<String> names = snapshot.scenarioNames();
    if (names.contains(name)) {
      return read(snapshot.source(snapshot.scenarioFile(name)));
    }
    if (names.isEmpty() && name.equals(Scenario.DEFAULT_NAME)) {
      return design
          .project()
          .map(project -> read(new Source(snapshot.scenarioFile(name), project.firstScenario())))
          .orElseGet(() -> DefaultScenario.of(design, name));
    }
    String known =
        names.isEmpty()
            ? "Write it in " + snapshot.scenarioFile(name) + "."
            : "The workspace has " + String.join(", ", names) + ".";
    throw new InputException(
        "There is no scenario '"
            + name
            + "'. "
            + requireNonNullElse(Suggestions.didYouMean(name, names), known));
  }

  public Scenario scenario() {
    return scenario;
  }

  /** The path within the workspace. */
  public String path() {
    return source.name();
  }

  public String name() {
    return path().replaceAll("^.*/|\\.ya?ml$", "");
  }

  public String text() {
    return source.text();
  }

  /** Where a part is written. */
  public YamlNode nodeOf(ScenarioPart part) {
    List<YamlNode> written = ScenarioReader.items(root, PartYaml.listKey(part));
    int index = indexOf(part);
    return index < written.size() ? written.get(index) : root;
  }

  public YamlNode item(String list, int index) {
    return ScenarioReader.items(root, list).get(index);
  }

  public ScenarioFile adding(ScenarioPart part) {
    return edited(YamlEdits.append(root, PartYaml.listKey(part), PartYaml.of(part).toLine()));
  }

  /**
   * With one more fault that the text lacks, which spares reading it again. It is only to be run.
   */
  public ScenarioFile withUnwritten(Fault fault) {
    return new ScenarioFile(this, scenario.with(fault));
  }

  /** Adds parts of one kind, and reads the text only twice however many they are. */
  public ScenarioFile addingAll(List<? extends ScenarioPart> parts) {
    if (parts.isEmpty()) {
      return this;
    }
    ScenarioFile one = adding(parts.getFirst());
    String key = PartYaml.listKey(parts.getFirst());
    List<TextEdit> more =
        parts.stream()
            .skip(1)
            .map(part -> YamlEdits.append(one.root, key, PartYaml.of(part).toLine()))
            .toList();
    return more.isEmpty()
        ? one
        : one.edited(
            new TextEdit(
                path(),
                more.getFirst().start(),
                more.getFirst().end(),
                more.stream().map(TextEdit::replacement).collect(Collectors.joining())));
  }

  public ScenarioFile removing(ScenarioPart part) {
    return edited(YamlEdits.removeItem(root.require(PartYaml.listKey(part)), indexOf(part)));
  }

  /** With only the feeds, steps, faults and checks that pass a test. */
  public ScenarioFile keeping(Predicate<ScenarioPart> wanted) {
    List<TextEdit> edits = new ArrayList<>();
    for (List<? extends ScenarioPart> parts :
        List.of(scenario.feeds(), scenario.steps(), scenario.faults(), scenario.checks())) {
      if (!parts.stream().allMatch(wanted)) {
        edits.addAll(
            YamlEdits.keepItems(
                root.require(PartYaml.listKey(parts.getFirst())),
                index -> wanted.test(parts.get(index))));
      }
    }
    if (edits.isEmpty()) {
      return this;
    }
    var kept = new StringBuilder();
    int from = 0;
    for (TextEdit edit : TextEdit.fromLastToFirst(edits).reversed()) {
      kept.append(text(), from, edit.start()).append(edit.replacement());
      from = edit.end();
    }
    return read(new Source(path(), kept.append(text(), from, text().length()).toString()));
  }

  /** With one more table under {@code ignore}, given by its name in SQL. */
  public ScenarioFile ignoring(String table) {
    return scenario.ignore().contains(table)
        ? this
        : edited(YamlEdits.append(root, "ignore", YamlEdits.scalar(table)));
  }

  /** The tasks and alerts under {@code resume}. Throws if the design has none of such a name. */
  public List<ObjectId> resumed(Design design) {
    return ScenarioReader.items(root, "resume").stream()
        .map(item ->
            design
                .startedByResume(Parser.name(item.text()))
                .map(DesignObject::id)
                .orElseThrow(() ->
                    item.error(
                        "There is no task " + item.text() + " to resume.",
                        requireNonNullElse(
                            Suggestions.didYouMean(
                                item.text(),
                                design.objects(ObjectKind.TASK).stream()
                                    .map(DesignObject::name)
                                    .toList()),
                            "Correct its name, or give its schema too."))))
        .toList();
  }

  /** A design as this scenario runs it, with the tasks under {@code resume} not suspended. */
  public Design appliedTo(Design design) {
    // A design with an error may lack tasks, and is refused for that error.
    return design.blockers().isEmpty() ? design.resuming(resumed(design)) : design;
  }

  /** Adds a task or an alert to those that the scenario resumes, or removes it. */
  public ScenarioFile resuming(Design design, ObjectId id, boolean resumed) {
    int index =
        scenario.resume().stream()
            .map(name -> design.startedByResume(Parser.name(name)).map(DesignObject::id))
            .toList()
            .indexOf(Optional.of(id));
    if (index >= 0 == resumed) {
      return this;
    }
    return resumed
        ? edited(YamlEdits.append(root, "resume", YamlEdits.scalar(design.shortName(id))))
        : edited(YamlEdits.removeItem(root.require("resume"), index)).resuming(design, id, false);
  }

  /** Without the keys whose lists have become empty. */
  public ScenarioFile tidied() {
    return root.entries().stream()
        .filter(entry -> entry.value().isEmpty())
        .findFirst()
        .flatMap(entry -> YamlEdits.remove(root, entry.key().text()))
        .map(edit -> edited(edit).tidied())
        .orElse(this);
  }

  /** Rewrites only the keys that differ. */
  public <T extends ScenarioPart> ScenarioFile changing(T before, T after) {
    int index = indexOf(before);
    String list = PartYaml.listKey(before);
    return read(
        rewrite(
            source,
            document -> ScenarioReader.items(document, list).get(index),
            PartYaml.of(before),
            PartYaml.of(after)));
  }

  public ScenarioFile withDuration(Duration duration) {
    return edited(YamlEdits.set(root, "duration", Durations.format(duration)));
  }

  public ScenarioFile withSettle(Duration settle) {
    return edited(YamlEdits.set(root, "settle", Durations.format(settle)));
  }

  /**
   * The text is read afresh for each key, since an edit moves what follows it. New keys come first,
   * so that no mapping is ever empty.
   */
  private static Source rewrite(
      Source original, UnaryOperator<YamlNode> findMapping, PartYaml before, PartYaml after) {
    SequencedMap<String, String> had = before.entries();
    SequencedMap<String, String> wanted = after.entries();
    SequencedSet<String> keys = new LinkedHashSet<>(wanted.keySet());
    keys.addAll(had.keySet());
    keys.removeIf(key -> Objects.equals(had.get(key), wanted.get(key)));
    Source text = original;
    for (String key : keys) {
      YamlNode mapping = findMapping.apply(YamlNode.parse(text));
      PartYaml innerBefore = before.mappings.get(key);
      PartYaml innerAfter = after.mappings.get(key);
      String value = wanted.get(key);
      if (innerBefore != null && innerAfter != null) {
        text =
            rewrite(
                text,
                document -> findMapping.apply(document).require(key),
                innerBefore,
                innerAfter);
      } else if (value != null) {
        text = apply(YamlEdits.set(mapping, key, value), text);
      } else if (mapping.get(key).isPresent()) {
        text = apply(YamlEdits.remove(mapping, key).orElseThrow(), text);
      }
    }
    return text;
  }

  /** Replaces the credentials in its SQL with asterisks. */
  public ScenarioFile withoutCredentials() {
    String hidden = Credentials.hide(text());
    return hidden.equals(text()) ? this : new ScenarioFile(new Source(path(), hidden), reader);
  }

  private ScenarioFile edited(TextEdit edit) {
    return read(apply(edit, source));
  }

  private static Source apply(TextEdit edit, Source text) {
    return new Source(text.name(), edit.applyTo(text.text()));
  }

  /** Compares by identity, since a scenario may have two equal parts. */
  private int indexOf(ScenarioPart part) {
    List<? extends ScenarioPart> parts =
        switch (part) {
          case Feed _ -> scenario.feeds();
          case Step _ -> scenario.steps();
          case Fault _ -> scenario.faults();
          case Check _ -> scenario.checks();
          case StandInSetting _ -> scenario.standIns();
        };
    int index =
        IntStream.range(0, parts.size())
            .filter(i -> parts.get(i) == part)
            .findFirst()
            .orElse(parts.indexOf(part));
    if (index < 0) {
      throw new IllegalArgumentException(part + " is not in " + path());
    }
    return index;
  }
}
