package dev.tenon.client.internal.cli;

import java.util.ArrayList;
import java.util.List;

/**
 * What a command accepts. Every command also takes {@code -no-color} and {@code -help}.
 *
 * @param operands as help shows them, such as {@code "ADDRESS ID"} or {@code "[PLAN]"}
 */
record Syntax(String description, String operands, int fewest, int most, List<Flag> flags) {
  static final int ANY_NUMBER = Integer.MAX_VALUE;

  /** A command without operands. */
  static Syntax of(String description, Flag... flags) {
    return new Syntax(description, "", 0, 0, List.of(Flags.NO_COLOR)).with(List.of(flags));
  }

  Syntax operands(String shown, int atLeast, int atMost) {
    return new Syntax(description, shown, atLeast, atMost, flags);
  }

  Syntax with(List<Flag> more) {
    List<Flag> all = new ArrayList<>(flags);
    all.addAll(more);
    return new Syntax(description, operands, fewest, most, all);
  }
}
