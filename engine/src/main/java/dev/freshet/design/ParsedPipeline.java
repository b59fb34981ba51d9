package dev.freshet.design;

import dev.freshet.catalog.ObjectId;
import dev.freshet.diagnostic.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A design's files, and the objects and graphs that they define. */
final class ParsedPipeline {
  final Settings settings;

  /** Maps a pipeline file back to the project scripts that it was built from. */
  final UnaryOperator<Source> shown;

  final List<PipelineFile> files;
  final Map<String, PipelineFile> filesByPath = new HashMap<>();
  final Map<Source, PipelineFile> filesBySource = new HashMap<>();
  final Definitions definitions;
  final List<DesignObject> objects;
  final DesignGraph lineage;
  final List<TaskGraph> taskGraphs;
  final Map<ObjectId, TaskGraph> graphsByMember = new HashMap<>();
  final Map<String, ObjectId> idsByKey = new HashMap<>();

  /** What has not changed since the previous one is not parsed again. */
  ParsedPipeline(
      Snapshot snapshot,
      Settings settings,
      @Nullable ParsedPipeline previous,
      UnaryOperator<Source> shown) {
    this.settings = settings;
    this.shown = shown;
    Map<String, PipelineFile> earlier =
        previous != null
                && previous.settings.variables().equals(settings.variables())
                && previous.settings.scope().equals(settings.scope())
            ? previous.filesByPath
            : Map.of();
    files =
        snapshot.pipelineFiles().stream()
            .map(path -> parse(snapshot, path, earlier.get(path)))
            .toList();
    for (PipelineFile file : files) {
      filesByPath.put(file.path(), file);
      file.sources().forEach(source -> filesBySource.put(source, file));
    }
    definitions = new Definitions(files, previous == null ? null : previous.definitions);
    objects = List.copyOf(definitions.objects.values());
    lineage = new DesignGraph(definitions);
    lineage.graph.vertexSet().forEach(id -> idsByKey.put(id.key(), id));
    taskGraphs = TaskGraph.find(lineage.graph, definitions);
    for (TaskGraph graph : taskGraphs) {
      graph.tasks().forEach(task -> graphsByMember.put(task, graph));
      graphsByMember.put(graph.carrier().id(), graph);
    }
  }

  private PipelineFile parse(Snapshot snapshot, String path, @Nullable PipelineFile earlier) {
    return earlier != null && earlier.written().text().equals(snapshot.text(path))
        ? earlier
        : new PipelineFile(
            shown.apply(snapshot.source(path)),
            settings,
            earlier == null ? List.of() : earlier.entries());
  }
}
