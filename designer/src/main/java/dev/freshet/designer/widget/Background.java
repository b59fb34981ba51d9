package dev.freshet.designer.widget;

import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.beans.Observable;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Runs long work off the window's thread, and hands results and failures back on it. */
public final class Background {
  /** Layout and parsing recurse as deep as the longest chain in a design. */
  private static final long STACK_BYTES = 256L << 20;

  private static final long FRAME_NANOS = 16_000_000;

  /** Work under way. */
  public final class Job {
    private final String label;

    private Job(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }

    public boolean isUnderWay() {
      return jobs.contains(this);
    }

    /** Runs an action once the job is done or cancelled. The status bar can cancel it. */
    public void whenOver(Runnable action) {
      jobs.addListener(
          new InvalidationListener() {
            @Override
            public void invalidated(Observable list) {
              if (!isUnderWay()) {
                jobs.removeListener(this);
                action.run();
              }
            }
          });
    }

    /** Drops the result. */
    public void cancel() {
      jobs.remove(this);
    }
  }

  private final ObservableList<Job> jobs = FXCollections.observableArrayList();
  private final Notices notices;

  public Background(Notices notices) {
    this.notices = notices;
  }

  /** The jobs that are neither done nor cancelled. */
  public ObservableList<Job> jobs() {
    return jobs;
  }

  /** Starts some work, which the status bar shows under a label such as "Arranging". */
  public <T> Job run(String label, Supplier<T> work, Consumer<T> onDone) {
    var job = new Job(label);
    jobs.add(job);
    Thread worker =
        Thread.ofPlatform()
            .name(label)
            .daemon()
            .stackSize(STACK_BYTES)
            .uncaughtExceptionHandler((_, failure) -> finish(job, () -> notices.report(failure)))
            .unstarted(() -> {
              T result = work.get();
              finish(job, () -> onDone.accept(result));
            });
    // The event that asked for the work ends sooner if it need not share the cores with it.
    Platform.runLater(worker::start);
    return job;
  }

  /** Starts work that only the window's thread may do. Frames are painted between its steps. */
  public Job runInSteps(String label, List<Runnable> steps, Runnable onDone) {
    var job = new Job(label);
    jobs.add(job);
    Iterator<Runnable> left = steps.iterator();
    var frames =
        new AnimationTimer() {
          @Override
          public void handle(long nanos) {
            stop();
            // Input that came during the last step gets its turn before the next.
            Platform.runLater(this::step);
          }

          private void step() {
            if (!left.hasNext()) {
              finish(job, onDone);
            } else if (job.isUnderWay()) {
              try {
                long due = System.nanoTime() + FRAME_NANOS;
                do {
                  left.next().run();
                } while (left.hasNext() && System.nanoTime() < due);
                start();
              } catch (RuntimeException failure) {
                finish(job, () -> notices.report(failure));
              }
            }
          }
        };
    frames.start();
    return job;
  }

  public void cancelAll() {
    jobs.clear();
  }

  private void finish(Job job, Runnable outcome) {
    Platform.runLater(() -> {
      if (jobs.remove(job)) {
        outcome.run();
      }
    });
  }
}
