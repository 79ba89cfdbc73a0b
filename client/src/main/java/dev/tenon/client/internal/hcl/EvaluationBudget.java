package dev.tenon.client.internal.hcl;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.value.Value;
import java.util.Locale;

/**
 * Holds one evaluation to the {@link Limits}. A refusal is thrown rather than recorded, so that
 * {@code try} cannot turn a limit into a wrong answer.
 */
final class EvaluationBudget {
  private long turns;
  private long held;

  record Spent(long turns, long held) {
    Spent since(Spent earlier) {
      return new Spent(turns - earlier.turns, held - earlier.held);
    }
  }

  Spent spent() {
    return new Spent(turns, held);
  }

  /** Counts a loop that was not run again. */
  void spend(Spent cost, SourceRange range) {
    turns += cost.turns();
    held += cost.held();
    checkTurns(range);
    checkHeld(range);
  }

  private void checkTurns(SourceRange range) {
    refusePast(turns, Limits.MAX_TURNS, "The loops of one expression can take %d turns", range);
  }

  private void checkHeld(SourceRange range) {
    refusePast(held, Limits.MAX_HELD, "The loops of one expression can make %d values", range);
  }

  /** Counts a turn of a loop, and gives what {@link #endTurn} needs. */
  long startTurn(SourceRange range) {
    turns++;
    checkTurns(range);
    return held;
  }

  /** Of what the turn made, no more is still held than the weight that it added to the result. */
  void endTurn(long heldAtStart, long kept, SourceRange range) {
    held = Math.min(held + 1, heldAtStart + kept);
    checkHeld(range);
  }

  /** Admits a string, a collection or a function's result, of which this much weight is new. */
  Value made(Value value, long fresh, SourceRange range) {
    held += fresh;
    refusePast(value.depth(), Limits.MAX_DEPTH, "A value can be nested %d levels deep", range);
    refusePast(value.weight(), Limits.MAX_WEIGHT, "A value can have %d parts in all", range);
    return value;
  }

  static void checkLength(long characters, SourceRange range) {
    refusePast(characters, Limits.MAX_STRING_LENGTH, "A string can have %d characters", range);
  }

  private static void refusePast(long count, int limit, String rule, SourceRange range) {
    if (count > limit) {
      String detail = String.format(Locale.ROOT, rule, limit) + ", and this is past that limit.";
      throw Diagnostic.error("Expression is too large", detail).at(range).exception();
    }
  }
}
