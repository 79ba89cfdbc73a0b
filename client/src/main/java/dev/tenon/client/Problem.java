package dev.tenon.client;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.util.Objects;

/**
 * An error or a warning, from Tenon or from a provider.
 *
 * @param isError false for a warning
 * @param summary what is wrong, in a few words
 * @param detail why, and what to do about it; may be empty
 * @param place the file and line, such as {@code main.tf:12}, or "" if it has none
 */
public record Problem(boolean isError, String summary, String detail, String place) {
  static Problem of(Diagnostic diagnostic) {
    return new Problem(
        diagnostic.isError(),
        diagnostic.summary(),
        diagnostic.detail(),
        Objects.toString(diagnostic.range(), ""));
  }

  @Override
  public String toString() {
    return (place.isEmpty() ? "" : place + ": ")
        + summary
        + (detail.isEmpty() ? "" : ": " + detail);
  }
}
