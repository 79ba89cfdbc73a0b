package dev.tenon.sdk.internal.spi;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Stands for the author in a stack trace, where the author's code leaves no frame of its own: a
 * reference to a method of the JDK, a lazy stream, a null that has been returned.
 */
public final class AuthorCode {
  private AuthorCode() {}

  /** {@code what} names the function, such as {@code "the parser of Cidr"}. */
  public static <A, R> Function<A, R> of(Function<A, R> function, String what) {
    return argument -> result(function.apply(argument), what);
  }

  public static <T> T result(@Nullable T result, String what) {
    if (result == null) {
      throw new NullPointerException(what + " returned null");
    }
    return result;
  }

  public static void run(Runnable work) {
    work.run();
  }
}
