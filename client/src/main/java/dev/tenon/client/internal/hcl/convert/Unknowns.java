package dev.tenon.client.internal.hcl.convert;

import com.google.common.collect.Iterables;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Value;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Carries the reason why a value is unknown to the values that are computed from it. */
public final class Unknowns {
  private static final int MOST_SEARCHED = 100;

  private Unknowns() {}

  /** The result, which if it is unknown and has no cause takes the first among the inputs. */
  public static Value causedBy(Value result, Collection<Value> inputs) {
    if (result.isKnown() || result.cause() != null) {
      return result;
    }
    Value.Cause cause = firstCause(inputs);
    return cause == null ? result : result.withCause(cause);
  }

  /**
   * The cause of the first unknown, at any depth, that has one. Only the start of a large
   * collection is searched, since every instance of a block may ask.
   */
  public static Value.@Nullable Cause firstCause(Collection<Value> values) {
    for (Value value : Iterables.limit(values, MOST_SEARCHED)) {
      Value.Cause cause = value.cause();
      if (value.isKnown() && !value.isWhollyKnown()) {
        cause = firstCause(Parts.of(value));
      }
      if (cause != null) {
        return cause;
      }
    }
    return null;
  }
}
