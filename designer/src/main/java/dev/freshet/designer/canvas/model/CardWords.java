package dev.freshet.designer.canvas.model;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A card's two small lines. They may need a view to be bound, so they are worked out only for a
 * card that is drawn.
 */
public final class CardWords {

  private final Supplier<List<String>> lines;

  CardWords(Supplier<String> subtitle, Supplier<String> footer) {
    lines = Suppliers.memoize(() -> List.of(subtitle.get(), footer.get()));
  }

  String subtitle() {
    return lines.get().getFirst();
  }

  String footer() {
    return lines.get().getLast();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CardWords words && lines.get().equals(words.lines.get());
  }

  @Override
  public int hashCode() {
    return lines.get().hashCode();
  }
}
