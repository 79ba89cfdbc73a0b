package dev.tenon.testkit.conformance.internal.broken;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import java.util.function.UnaryOperator;

/** Small changes that flaws make to values and replies. */
final class Edits {
  static final Diagnostic ERROR =
      Diagnostic.error("Deliberate flaw", "This provider is broken on purpose.");

  private Edits() {}

  static Value part(Value object, String name) {
    return Members.attribute(object, name, Type.DYNAMIC);
  }

  static Value with(Value object, String name, Value part) {
    return Parts.update(object, Path.of(name), old -> part);
  }

  static RemoteObject with(RemoteObject object, String name, Value part) {
    return object.withValue(with(object.value(), name, part));
  }

  static <T> Reply<T> changed(Reply<T> reply, UnaryOperator<T> change) {
    T result = reply.result();
    return result == null ? reply : Reply.of(change.apply(result), reply.diagnostics());
  }

  /** Keeps the result beside the error, as for an object that was half made. */
  static <T> Reply<T> failedIf(boolean condition, Reply<T> reply) {
    return condition ? new Reply<>(reply.result(), List.of(ERROR), null) : reply;
  }
}
