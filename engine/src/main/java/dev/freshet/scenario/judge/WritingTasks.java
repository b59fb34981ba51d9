package dev.freshet.scenario.judge;

import dev.freshet.design.Design;
import dev.freshet.scenario.compare.PipelineSql;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Dml;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The full names of the tasks that change rows when all goes well, as their SQL shows. */
public record WritingTasks(Set<String> names) {
  public static WritingTasks of(Design design) {
    return design.derived(
        WritingTasks.class,
        same ->
            new WritingTasks(
                new PipelineSql(same, Map.of())
                    .entries().stream()
                        .filter(entry -> !entry.exceptional())
                        .filter(entry ->
                            entry.statement() instanceof Dml
                                || (entry.statement() instanceof Create.Table table
                                    && table.query() != null))
                        .map(entry -> entry.runner().id().toString())
                        .collect(Collectors.toSet())));
  }
}
