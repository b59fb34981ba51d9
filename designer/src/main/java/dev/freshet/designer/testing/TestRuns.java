package dev.freshet.designer.testing;

import dev.freshet.design.Design;
import dev.freshet.design.Snapshot;
import dev.freshet.designer.document.Document;
import dev.freshet.designer.widget.Background;
import dev.freshet.diagnostic.Cancellation;
import dev.freshet.scenario.testing.TestCase;
import dev.freshet.scenario.testing.TestResult;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import org.jspecify.annotations.Nullable;

/** Runs tests one after another off the window's thread, and keeps the latest result of each. */
final class TestRuns {
  private record Kept(TestResult result, Snapshot files) {}

  private final Document document;
  private final Background background;
  private final ObservableMap<TestCase, Kept> results = FXCollections.observableHashMap();
  private final ObjectProperty<Optional<TestCase>> running =
      new SimpleObjectProperty<>(Optional.empty());
  private Background.@Nullable Job job;

  TestRuns(Document document, Background background) {
    this.document = document;
    this.background = background;
  }

  void onChange(Runnable listener) {
    results.subscribe(listener);
    running.subscribe(listener);
  }

  ObservableValue<Optional<TestCase>> running() {
    return running;
  }

  Optional<TestResult> resultOf(TestCase test) {
    return Optional.ofNullable(results.get(test)).map(Kept::result);
  }

  /** Whether the pipeline or the test's own file has changed since its result. */
  boolean isOutdated(TestCase test) {
    Kept kept = results.get(test);
    Snapshot now = document.workspace().snapshot();
    return kept != null
        && !(kept.files().hasPipelineOf(now)
            && kept.files().text(test.path()).equals(now.text(test.path())));
  }

  void run(List<TestCase> tests, Runnable afterEach) {
    stop();
    tests.forEach(results::remove);
    runNext(document.current(), tests.iterator(), afterEach);
  }

  void stop() {
    if (job != null) {
      job.cancel();
    }
  }

  private void runNext(Design design, Iterator<TestCase> tests, Runnable afterEach) {
    if (tests.hasNext()) {
      TestCase test = tests.next();
      var cancellation = new Cancellation();
      job =
          background.run(
              "Testing " + test.name(),
              () -> test.run(design, false, cancellation),
              result -> {
                results.put(test, new Kept(result, design.snapshot()));
                afterEach.run();
                runNext(design, tests, afterEach);
              });
      running.set(Optional.of(test));
      job.whenOver(() -> {
        cancellation.cancel();
        running.set(Optional.empty());
      });
    }
  }
}
