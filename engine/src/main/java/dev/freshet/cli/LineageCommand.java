package dev.freshet.cli;

import dev.freshet.catalog.ObjectId;
import dev.freshet.cli.option.DesignNames;
import dev.freshet.cli.option.DesignOptions;
import dev.freshet.cli.option.FormatOption;
import dev.freshet.cli.output.ExitStatus;
import dev.freshet.cli.output.JsonObject;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.analysis.AnalysedStatement;
import dev.freshet.design.analysis.DataLineage;
import dev.freshet.diagnostic.Diagnostic;
import dev.freshet.query.analysis.ColumnId;
import dev.freshet.sql.tree.Name;
import dev.freshet.sql.tree.ObjectKind;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "lineage",
    description = "List what an object or a column comes from, and what it goes to.")
final class LineageCommand extends Subcommand {
  private static final List<ObjectKind> FAMILIES =
      List.of(
          ObjectKind.TABLE,
          ObjectKind.TASK,
          ObjectKind.STAGE,
          ObjectKind.PIPE,
          ObjectKind.ALERT,
          ObjectKind.PROCEDURE,
          ObjectKind.FUNCTION);

  @Mixin private DesignOptions source = new DesignOptions();

  @Parameters(index = "1", paramLabel = "NAME", description = "An object, or TABLE.COLUMN.")
  private String written = "";

  @Mixin private FormatOption format = new FormatOption();

  /** A list of names, under its key in JSON and its heading in text. */
  private record Section(String key, String heading, List<?> names) {}

  @Override
  public Integer call() {
    Design design = source.design();
    Name name = DesignNames.parse(written);
    DataLineage lineage = DataLineage.of(design);
    Optional<ObjectId> object =
        FAMILIES.stream().flatMap(family -> find(design, family, name).stream()).findFirst();
    if (object.isPresent()) {
      ObjectId id = object.get();
      print(
          id,
          design,
          new Section("upstream", "Comes from", lineage.upstream(id)),
          new Section("downstream", "Goes to", lineage.downstream(id)));
    } else {
      ColumnId id = columnOf(design, name);
      print(
          id,
          design,
          new Section("upstream", "Comes from", lineage.upstream(id)),
          new Section("downstream", "Goes to", lineage.downstream(id)),
          new Section(
              "decided_by", "Its rows are filtered, joined or grouped by", lineage.decidedBy(id)),
          new Section("decides", "It filters, joins or groups the rows of", lineage.decides(id)));
    }
    return ExitStatus.OK;
  }

  /** A table that only a body makes, or that nothing defines, has a lineage too. */
  private static Optional<ObjectId> find(Design design, ObjectKind family, Name name) {
    ObjectId exact = design.settings().scope().resolve(family, name);
    DataLineage lineage = DataLineage.of(design);
    return design
        .find(family, name)
        .map(DesignObject::id)
        .or(() ->
            Optional.of(exact)
                .filter(
                    id -> !lineage.upstream(id).isEmpty() || !lineage.downstream(id).isEmpty()));
  }

  private ColumnId columnOf(Design design, Name name) {
    var table =
        new Name(name.parts().subList(0, Math.max(0, name.parts().size() - 1)), null, name.span());
    Optional<ObjectId> owner =
        table.parts().isEmpty() ? Optional.empty() : find(design, ObjectKind.TABLE, table);
    if (owner.isEmpty()) {
      throw DesignNames.unknown(
          "The design has no one object or column called " + written + ".",
          table.parts().isEmpty() ? name.last() : table.last(),
          design.objects().stream().map(DesignObject::name).toList());
    }
    return new ColumnId(owner.get(), DesignNames.column(design, owner.get(), name.last()));
  }

  private void print(Object subject, Design design, Section... sections) {
    List<String> unclear =
        Stream.concat(
                design.blockers().stream()
                    .map(problem -> problem.span() + ": " + problem.message()),
                DataLineage.of(design).unclear().stream()
                    .map(statement -> reasonOf(statement, design)))
            .map(text -> text.replace('\n', ' '))
            .distinct()
            .toList();
    PrintWriter out = console().out();
    if (format.isJson()) {
      JsonObject json = new JsonObject().put("name", subject);
      Stream.of(sections).forEach(section -> json.put(section.key(), section.names()));
      json.put("unclear", unclear).printLine(out);
      return;
    }
    out.println(subject);
    for (Section section : sections) {
      out.println("\n" + section.heading() + (section.names().isEmpty() ? " nothing." : ":"));
      section.names().forEach(each -> out.println("  " + each));
    }
    if (!unclear.isEmpty()) {
      out.println("\nLinks through this SQL may be missing:");
      unclear.forEach(reason -> out.println("  " + reason));
    }
  }

  private static String reasonOf(AnalysedStatement statement, Design design) {
    Diagnostic problem =
        design.inFile(
            statement.analysis().errors().getFirst().toDiagnostic(statement.statement().span()));
    return problem.span() + ": " + problem.message();
  }
}
