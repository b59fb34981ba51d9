package dev.freshet.design;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The objects of a design by the file that they are written in. */
record ObjectPlaces(Design design, Map<String, List<DesignObject>> byFile) {
  static ObjectPlaces in(Design design) {
    Function<DesignObject, String> fileOf = object -> design.inFile(object.span()).source().name();
    return new ObjectPlaces(
        design,
        design.objects().stream()
            .filter(object ->
                design.project().isPresent() || object.file().equals(fileOf.apply(object)))
            .collect(Collectors.groupingBy(fileOf)));
  }

  Optional<DesignObject> at(String file, int offset) {
    return byFile.getOrDefault(file, List.of()).stream()
        .filter(object -> design.inFile(object.span()).contains(offset))
        .findFirst();
  }
}
