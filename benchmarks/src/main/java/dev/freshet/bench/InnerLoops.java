package dev.freshet.bench;

import dev.freshet.account.Account;
import dev.freshet.account.session.Session;
import dev.freshet.bench.window.Workspaces;
import dev.freshet.diagnostic.Source;
import dev.freshet.sql.Parser;
import dev.freshet.sql.tree.Statement;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The loops that long runs and large files spend their time in, under JMH. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgs = "@config/java-options")
public class InnerLoops {
  private final Source file = new Source("main.sql", Workspaces.pipeline(1000));
  private final Source edited =
      new Source("main.sql", file.text().replace("'step 502'", "'step 502b'"));
  private final List<Statement> parsed = Parser.script(file);
  private final Account account = Account.create();
  private final Session session = account.connect();

  static void measure(Scoreboard board) {
    board.heading("Inner loops, on 1,000 tasks or 10,000 rows");
    var options =
        new OptionsBuilder()
            .include(InnerLoops.class.getName())
            .verbosity(VerboseMode.SILENT)
            .shouldFailOnError(true);
    try {
      for (RunResult result : new Runner(options.build()).run()) {
        board.figure(
            result.getPrimaryResult().getLabel(), result.getPrimaryResult().getScore(), "ms");
      }
    } catch (RunnerException error) {
      throw new IllegalStateException(error);
    }
  }

  @Setup
  public void fill() {
    session.execute(
        """
        CREATE TABLE readings AS
        SELECT SEQ4() AS id, MOD(id, 400) AS vehicle, (id / 100)::NUMBER(10, 2) AS amount,
          OBJECT_CONSTRUCT('vehicle', 'V' || vehicle, 'celsius', TO_CHAR(amount)) AS payload
        FROM TABLE(GENERATOR(ROWCOUNT => 10000))
        """);
  }

  @TearDown
  public void close() {
    account.close();
  }

  @Benchmark
  public Object parseFile() {
    return Parser.script(file);
  }

  @Benchmark
  public Object parseFileAfterAnEdit() {
    return Parser.script(edited, parsed);
  }

  @Benchmark
  public Object groupAndSum() {
    return session.execute("SELECT vehicle, SUM(amount) FROM readings GROUP BY vehicle");
  }

  @Benchmark
  public Object probeAnIndex() {
    return session.execute("SELECT COUNT(*) FROM readings a JOIN readings b ON a.id = b.id");
  }

  @Benchmark
  public Object castVariants() {
    return session.execute(
        "SELECT SUM(TRY_TO_NUMBER(payload:celsius::STRING, 5, 2)) FROM readings");
  }

  @Benchmark
  public Object keepLatestOfEach() {
    return session.execute(
        "SELECT * FROM readings QUALIFY ROW_NUMBER() OVER (PARTITION BY vehicle ORDER BY id DESC) ="
            + " 1");
  }
}
