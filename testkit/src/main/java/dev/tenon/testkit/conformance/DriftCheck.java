package dev.tenon.testkit.conformance;

import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a read sees changes that were made behind a core's back. After an update, the state from
 * before it is as stale as one whose object somebody else has changed.
 */
record DriftCheck(LiveObject object, Subject subject, List<String> ignored) {
  /** {@code imported} shows which arguments the service gives back, if there is an import. */
  Verdict judge(RemoteObject stale, @Nullable Value imported) {
    Value now = object.current().value();
    List<String> changed =
        ArgumentPosition.directlyIn(subject.block()).stream()
            .filter(this::mayBeRead)
            .map(ArgumentPosition::name)
            .filter(name -> !agree(name, stale.value(), now))
            .filter(name -> imported == null || agree(name, imported, now))
            .toList();
    if (changed.isEmpty()) {
      return Verdict.MOOT;
    }
    Answer<RemoteObject> answer = object.read(stale);
    Object input =
        Display.phrase(
            "read ", object.shown(stale.value()), "\nafter an update to ", object.shown(now));
    if (!answer.hasResult() || !answer.result().value().isPresent()) {
      // The update may have changed the name by which the object is found.
      return answer.broke() ? Verdict.of(false, input, answer) : Verdict.MOOT;
    }
    List<String> unseen =
        changed.stream()
            .filter(name -> agree(name, stale.value(), answer.result().value()))
            .toList();
    // Without an import, any one argument may be of those that exist only in state.
    boolean sees = imported == null ? unseen.size() < changed.size() : unseen.isEmpty();
    return Verdict.of(sees, input, "the old value of " + String.join(", ", unseen));
  }

  private boolean mayBeRead(ArgumentPosition position) {
    Nested nested = position.nested();
    return !ignored.contains(position.name())
        && !position.name().equals("timeouts")
        && !position.has(Attribute.Flag.SENSITIVE)
        && (nested == null || !nested.block().anyAttribute(Attribute.Flag.SENSITIVE));
  }

  private static boolean agree(String name, Value one, Value other) {
    return LooseEquality.same(one.get(name), other.get(name));
  }
}
