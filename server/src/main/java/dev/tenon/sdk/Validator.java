package dev.tenon.sdk;

/**
 * Your own constraint, named by {@link Check}. It sees only values that are set and wholly known,
 * that break no declared rule, and only for blocks that have instances.
 *
 * @param <T> the type of value that it judges, without {@code Optional} or other wrappers
 */
@FunctionalInterface
public interface Validator<T> {
  /** Reports what is wrong with the value, if anything. */
  void validate(T value, Findings findings);

  /** Takes a validator's findings. The attribute's name is put before each. */
  interface Findings {
    /** Refuses the value, with words such as {@code "must be a CIDR block"}. */
    void error(String message);

    /** Accepts the value with a warning. */
    void warn(String message);
  }
}
