package dev.freshet.diagnostic;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what a misspelt word was meant to be. */
public final class Suggestions {
  private Suggestions() {}

  /** "Did you mean X?" for the nearest candidate, or null if none is near. */
  public static @Nullable String didYouMean(String word, Collection<String> candidates) {
    return nearest(word, candidates).map(Suggestions::question).orElse(null);
  }

  static String question(String meant) {
    return "Did you mean " + meant + "?";
  }

  static Optional<String> nearest(String word, Collection<String> candidates) {
    String folded = word.toUpperCase(Locale.ROOT);
    String nearest = null;
    int least = Math.max(1, word.length() / 3) + 1;
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - word.length()) < least && !candidate.equals(word)) {
        int distance = distance(folded, candidate.toUpperCase(Locale.ROOT));
        if (distance < least) {
          least = distance;
          nearest = candidate;
        }
      }
    }
    return Optional.ofNullable(nearest);
  }

  /** The hint for an unknown key: the one that was probably meant, or else all of them. */
  public static String forKey(String key, Collection<String> keys) {
    String nearest = didYouMean(key, keys);
    return nearest != null ? nearest : "The keys here are " + String.join(", ", keys) + ".";
  }

  /** Edits between two words, with a swap of neighbours counted as one. */
  private static int distance(String a, String b) {
    int[][] edits = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[a.length()][b.length()];
  }
}
