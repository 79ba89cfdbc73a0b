package dev.tenon.sdk;

/**
 * A function that configurations call as {@code provider::acme::name(...)}. Implement it with a
 * record: the components are the parameters, in order. An {@code Optional} one accepts null, and a
 * varargs one takes the remaining arguments.
 *
 * @param <R> the result's type
 */
public interface ProviderFunction<R> {
  /** The result, which must depend on the arguments alone. */
  R call() throws Exception;
}
