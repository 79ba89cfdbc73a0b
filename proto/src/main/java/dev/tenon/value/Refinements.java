package dev.tenon.value;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What is already certain about an unknown value. All but {@code notNull} speak only of the case
 * that it is not null.
 *
 * @param notNull it will not be null
 * @param prefix a string will start with this
 * @param lower a number will be no less than this
 * @param upper a number will be no more than this
 * @param minLength a collection will have at least this many elements
 * @param maxLength and at most this many; {@link Integer#MAX_VALUE} is no bound
 */
public record Refinements(
    boolean notNull,
    String prefix,
    @Nullable Bound lower,
    @Nullable Bound upper,
    int minLength,
    int maxLength) {
  /** Nothing is certain. */
  public static final Refinements NONE =
      new Refinements(false, "", null, null, 0, Integer.MAX_VALUE);

  /** It is only certain not to be null. */
  public static final Refinements NOT_NULL = NONE.withNotNull(true);

  /** One end of a range of numbers. */
  public record Bound(BigDecimal number, boolean inclusive) {
    /** Drops trailing zeros, so that equal bounds are equal records. */
    public Bound {
      number = number.stripTrailingZeros();
    }
  }

  /** These refinements, with or without the promise of not being null. */
  public Refinements withNotNull(boolean promised) {
    return new Refinements(promised, prefix, lower, upper, minLength, maxLength);
  }

  /** These refinements, with another string prefix. */
  public Refinements withPrefix(String start) {
    return new Refinements(notNull, start, lower, upper, minLength, maxLength);
  }

  /** These refinements, with another range of numbers. */
  public Refinements withRange(@Nullable Bound least, @Nullable Bound greatest) {
    return new Refinements(notNull, prefix, least, greatest, minLength, maxLength);
  }

  /** These refinements, with other bounds on the length. */
  public Refinements withLength(int least, int greatest) {
    return new Refinements(notNull, prefix, lower, upper, least, greatest);
  }
}
