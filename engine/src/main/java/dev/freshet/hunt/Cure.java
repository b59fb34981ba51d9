package dev.freshet.hunt;

import dev.freshet.design.Snapshot;
import dev.freshet.design.text.TextEdit;
import dev.freshet.diagnostic.Credentials;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

/**
 * An edit after which a new hunt no longer had a finding, and had no new one.
 *
 * @param advice a sentence that says what to change
 * @param edits each applies to the text that the one before it left
 * @param diff the lines that change, each after a - or a +
 */
public record Cure(String advice, List<TextEdit> edits, List<String> diff) {
  static Cure of(String advice, Snapshot before, List<TextEdit> edits) {
    Snapshot after = before.edited(edits);
    return new Cure(
        advice,
        List.copyOf(edits),
        edits.stream()
            .map(TextEdit::file)
            .distinct()
            .flatMap(file -> diff(file, before.text(file), after.text(file)))
            .toList());
  }

  private static Stream<String> diff(String file, String before, String after) {
    var old = new RawText(Credentials.hide(before).getBytes(StandardCharsets.UTF_8));
    var now = new RawText(Credentials.hide(after).getBytes(StandardCharsets.UTF_8));
    return new HistogramDiff()
        .diff(RawTextComparator.DEFAULT, old, now).stream()
            .flatMap(change ->
                Stream.of(
                        Stream.of(file + ":" + (change.getBeginA() + 1)),
                        IntStream.range(change.getBeginA(), change.getEndA())
                            .mapToObj(line -> "- " + old.getString(line)),
                        IntStream.range(change.getBeginB(), change.getEndB())
                            .mapToObj(line -> "+ " + now.getString(line)))
                    .flatMap(lines -> lines));
  }
}
