package dev.freshet.query.plan.match;

import dev.freshet.diagnostic.SqlException;
import dev.freshet.sql.tree.RowPattern;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row pattern, compiled for a matcher that backtracks with a stack of its own. */
public final class PatternProgram {
  private static final int MOST_INSTRUCTIONS = 100_000;

  private final List<String> symbols = new ArrayList<>();
  private final List<Instruction> instructions = new ArrayList<>();
  private boolean excludes;
  private int partsCompiled;

  sealed interface Instruction {}

  /** Takes a row that a symbol holds for. An excluded one is left out of the result. */
  record Take(int symbol, boolean excluded) implements Instruction {}

  private record Check(boolean atEnd) implements Instruction {}

  private record Jump(int target) implements Instruction {}

  /** Goes one way, and the other only if that fails. */
  private record Fork(int preferred, int other) implements Instruction {}

  /** Whether a symbol's condition holds for a row of the partition. */
  interface Conditions {
    boolean hold(int symbol, int row);
  }

  public PatternProgram(RowPattern pattern) {
    compile(pattern, false);
  }

  /** The symbols that the pattern names. Elsewhere each is known by its place here. */
  public List<String> symbols() {
    return symbols;
  }

  public boolean excludesRows() {
    return excludes;
  }

  /** Searches one partition. */
  final class Search {
    private final int size;
    private final Conditions conditions;

    /** A condition depends on its row alone, so a fork that has failed at a row fails again. */
    private Set<Long> tried = new HashSet<>();

    private record Alternative(int instruction, int row) {}

    Search(int size, Conditions conditions) {
      this.size = size;
      this.conditions = conditions;
    }

    /** How each row of the preferred match from a row on was taken, or null if there is none. */
    @Nullable List<Take> matchAt(int start) {
      List<Take> taken = new ArrayList<>();
      Deque<Alternative> alternatives = new ArrayDeque<>(List.of(new Alternative(0, start)));
      while (!alternatives.isEmpty()) {
        Alternative next = alternatives.pop();
        taken.subList(next.row() - start, taken.size()).clear();
        if (reachesEnd(next, taken, alternatives)) {
          tried = new HashSet<>();
          return taken;
        }
      }
      return null;
    }

    private boolean reachesEnd(
        Alternative from, List<Take> taken, Deque<Alternative> alternatives) {
      int row = from.row();
      int at = from.instruction();
      while (at < instructions.size()) {
        switch (instructions.get(at++)) {
          case Jump jump -> at = jump.target();
          case Take take -> {
            if (row == size || !conditions.hold(take.symbol(), row++)) {
              return false;
            }
            taken.add(take);
          }
          case Check check -> {
            if (row != (check.atEnd() ? size : 0)) {
              return false;
            }
          }
          case Fork fork -> {
            if (!tried.add((long) row * MOST_INSTRUCTIONS + at)) {
              return false;
            }
            alternatives.push(new Alternative(fork.other(), row));
            at = fork.preferred();
          }
        }
      }
      return true;
    }
  }

  private void compile(RowPattern pattern, boolean excluded) {
    if (++partsCompiled >= MOST_INSTRUCTIONS || instructions.size() >= MOST_INSTRUCTIONS) {
      throw SqlException.unsupported(
              "a PATTERN of more than " + MOST_INSTRUCTIONS + " parts, once it is written out")
          .withHint("Use smaller bounds in its quantifiers, or fewer parts in PERMUTE.");
    }
    switch (pattern) {
      case RowPattern.Symbol symbol -> {
        if (!symbols.contains(symbol.name().text())) {
          symbols.add(symbol.name().text());
        }
        instructions.add(new Take(symbols.indexOf(symbol.name().text()), excluded));
      }
      case RowPattern.Anchor anchor -> instructions.add(new Check(anchor.end()));
      case RowPattern.Sequence sequence ->
          sequence.parts().forEach(part -> compile(part, excluded));
      case RowPattern.Choice choice -> choice(choice.options(), excluded);
      case RowPattern.Permutation permutation -> choice(orders(permutation.parts()), excluded);
      case RowPattern.Exclusion exclusion -> {
        excludes = true;
        compile(exclusion.part(), true);
      }
      case RowPattern.Repeat repeat -> repeat(repeat, excluded);
    }
  }

  /** Each part in turn, followed by the others in any order. */
  private static List<RowPattern> orders(List<RowPattern> parts) {
    List<RowPattern> orders = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      List<RowPattern> others = new ArrayList<>(parts);
      RowPattern first = others.remove(i);
      orders.add(
          others.isEmpty()
              ? first
              : new RowPattern.Sequence(List.of(first, new RowPattern.Permutation(others))));
    }
    return orders;
  }

  private void choice(List<RowPattern> options, boolean excluded) {
    List<Integer> exits = new ArrayList<>();
    for (RowPattern option : options.subList(0, options.size() - 1)) {
      int fork = reserve();
      compile(option, excluded);
      exits.add(reserve());
      instructions.set(fork, new Fork(fork + 1, instructions.size()));
    }
    compile(options.getLast(), excluded);
    exits.forEach(exit -> instructions.set(exit, new Jump(instructions.size())));
  }

  private void repeat(RowPattern.Repeat repeat, boolean excluded) {
    for (int i = 0; i < repeat.least(); i++) {
      compile(repeat.part(), excluded);
    }
    List<Integer> forks = new ArrayList<>();
    int optional = repeat.most() == null ? 1 : repeat.most() - repeat.least();
    for (int i = 0; i < optional; i++) {
      forks.add(reserve());
      compile(repeat.part(), excluded);
    }
    if (repeat.most() == null) {
      instructions.add(new Jump(forks.getFirst()));
    }
    int end = instructions.size();
    for (int fork : forks) {
      instructions.set(
          fork, repeat.reluctant() ? new Fork(end, fork + 1) : new Fork(fork + 1, end));
    }
  }

  /** A place for an instruction whose target is not known yet. */
  private int reserve() {
    instructions.add(new Jump(0));
    return instructions.size() - 1;
  }
}
