package dev.tenon.sdk;

import dev.tenon.sdk.internal.wrapper.OptionalComputedContent;
import java.util.Optional;

/** An {@link OptionalComputed} that an author makes. */
final class GivenOptionalComputed<T> extends OptionalComputedContent<T>
    implements OptionalComputed<T> {
  GivenOptionalComputed(Optional<T> value, boolean known, boolean configured) {
    super(value, known, configured);
  }
}
