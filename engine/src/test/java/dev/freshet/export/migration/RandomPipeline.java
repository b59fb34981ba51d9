package dev.freshet.export.migration;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A pipeline that copies a source to a target, and that changes at random as a team's would. */
final class RandomPipeline {
  private static final String METADATA = "METADATA$ACTION, METADATA$ISUPDATE, METADATA$ROW_ID";

  private final Random random;
  private final Relation source = new Relation("src");
  private final Relation target = new Relation("dst");
  private Copy copy;
  private boolean viaView;
  private boolean hasCounter;
  private String stream = "changes";
  private String streamOptions = "";
  private String task = "post";
  private int made = 3;

  /** How the task puts the stream's columns into the target's. */
  private enum Copy {
    BY_NAME,
    MERGE,
    INTO_POSITIONS,
    STAR_INTO_NAMES,
    STAR
  }

  /** A column. Its number says which values it holds, whatever it is called. */
  private static final class Field {
    private final int number;
    private String name;
    private String type = "NUMBER(9)";
    private String comment = "";

    Field(int number) {
      this.number = number;
      this.name = "c" + number;
    }
  }

  private static final class Relation {
    private final List<Field> fields =
        new ArrayList<>(List.of(new Field(0), new Field(1), new Field(2)));
    private String name;
    private String comment = "";

    Relation(String name) {
      this.name = name;
    }

    String nameOf(int number) {
      return fields.stream().filter(field -> field.number == number).findFirst().orElseThrow().name;
    }

    String create(String more) {
      return comment
          + "\nCREATE TABLE "
          + name
          + " ("
          + fields.stream()
              .map(field -> field.name + " " + field.type + " " + field.comment + "\n")
              .collect(joining(", "))
          + more
          + ");\n";
    }

    /** This one's names for the columns of another, in that one's order. */
    String namesInOrderOf(Relation other, String prefix) {
      return other.fields.stream()
          .map(field -> prefix + nameOf(field.number))
          .collect(joining(", "));
    }
  }

  RandomPipeline(Random random) {
    this.random = random;
    copy = pick(List.of(Copy.values()));
    viaView = random.nextInt(3) == 0;
    hasCounter = random.nextBoolean();
  }

  void change() {
    Relation table = random.nextBoolean() ? source : target;
    Field field = pick(table.fields);
    boolean told = random.nextInt(5) > 0;
    switch (random.nextInt(12)) {
      case 0 -> {
        table.comment =
            told && table.comment.isEmpty() ? "-- freshet: was " + table.name : table.comment;
        table.name += "_new";
      }
      case 1, 2 -> rename(field, "r" + made++, told);
      case 3 -> {
        Field other = pick(table.fields);
        String name = field.name;
        rename(field, other.name, true);
        rename(other, name, true);
      }
      case 4 -> Collections.shuffle(table.fields, random);
      case 5 -> {
        int at = random.nextInt(source.fields.size() + 1);
        source.fields.add(at, new Field(made));
        target.fields.add(at, new Field(made++));
      }
      case 6 -> {
        source.fields.add(new Field(made));
        target.fields.add(new Field(made++));
      }
      case 7 -> copy = pick(List.of(Copy.values()));
      case 8 -> viaView = !viaView;
      case 9 -> {
        stream += "_new";
        streamOptions = pick(List.of("", "SHOW_INITIAL_ROWS = TRUE", "APPEND_ONLY = TRUE"));
      }
      case 10 -> task += "_new";
      default ->
          field.type =
              table == source ? "NUMBER(12)" : pick(List.of("NUMBER(12)", "NUMBER(14, 2)"));
    }
  }

  private static void rename(Field field, String name, boolean told) {
    if (told && field.comment.isEmpty()) {
      field.comment = "-- freshet: was " + field.name;
    }
    field.name = name;
  }

  String sql() {
    String counter = hasCounter ? ", n INT AUTOINCREMENT" : "";
    return source.create("")
        + target.create(counter)
        + (viaView ? "CREATE VIEW v AS SELECT * FROM " + source.name + ";\n" : "")
        + "CREATE STREAM %s ON %s %s;\n"
            .formatted(stream, viaView ? "VIEW v" : "TABLE " + source.name, streamOptions)
        + "CREATE TASK %s WAREHOUSE = compute_wh SCHEDULE = '2 MINUTE' AS %s;\n"
            .formatted(task, body());
  }

  /** Each way is right for the tables as they are, so a fresh deployment copies every value. */
  private String body() {
    String named = target.name + " (" + target.namesInOrderOf(source, "") + ")";
    String star = " SELECT * EXCLUDE (" + METADATA + ") FROM " + stream;
    boolean alike = source.namesInOrderOf(target, "").equals(source.namesInOrderOf(source, ""));
    if (copy == Copy.MERGE) {
      return "MERGE INTO %s t USING (SELECT * FROM %s) s ON t.%s = s.%s WHEN NOT MATCHED THEN INSERT (%s) VALUES (%s)"
          .formatted(
              target.name,
              stream,
              target.nameOf(0),
              source.nameOf(0),
              target.namesInOrderOf(source, ""),
              source.namesInOrderOf(source, "s."));
    } else if (copy == Copy.INTO_POSITIONS && !hasCounter) {
      return "INSERT INTO "
          + target.name
          + " SELECT "
          + source.namesInOrderOf(target, "")
          + " FROM "
          + stream;
    } else if (copy == Copy.STAR && alike && !hasCounter) {
      return "INSERT INTO " + target.name + star;
    }
    return "INSERT INTO "
        + named
        + (copy == Copy.BY_NAME
            ? " SELECT " + source.namesInOrderOf(source, "") + " FROM " + stream
            : star);
  }

  String scenario() {
    return "duration: 8m\nfeeds: [{into: %s, every: 50s, rows: 2, key: %s}]"
        .formatted(source.name, source.nameOf(0));
  }

  /** A row in which every value differs. Only so many of the columns are filled. */
  String insert(int row, int columns) {
    List<Field> filled = source.fields.stream().filter(field -> field.number < columns).toList();
    return "INSERT INTO %s (%s) VALUES (%s)"
        .formatted(
            source.name,
            filled.stream().map(field -> field.name).collect(joining(", ")),
            filled.stream()
                .map(field -> String.valueOf(100 * field.number + row))
                .collect(joining(", ")));
  }

  String rows() {
    return "SELECT %s, %s FROM %s ORDER BY %s"
        .formatted(
            target.namesInOrderOf(target, ""),
            hasCounter ? "COUNT(*) OVER (PARTITION BY n)" : "1",
            target.name,
            target.nameOf(0));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
