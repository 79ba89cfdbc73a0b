package dev.tenon.client.internal.engine.secrets;

import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Mark;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The computed values that were not stored and cannot be had again. Each stands as an unknown. */
public final class GoneValues {
  private final Map<Mark, ResourceInstance> owners = new HashMap<>();

  Value standIn(Type type, Mark mark, ResourceInstance owner) {
    owners.put(mark, owner);
    return Value.unknown(type).mark(mark);
  }

  public boolean isEmpty() {
    return owners.isEmpty();
  }

  /** Throws if the value that {@code user} needs is made from one that is gone. */
  public void refuse(Value needed, Object user, @Nullable SourceRange range) {
    if (owners.isEmpty() || needed.isWhollyKnown()) {
      return;
    }
    for (Mark mark : needed.marks()) {
      ResourceInstance owner = owners.get(mark);
      if (owner != null) {
        throw Diagnostic.error(
                "Unstored value is gone",
                "%s needs %s, which is in no_store and which its provider does not give again.\n\nTo make a new one, plan with -replace=%s."
                    .formatted(user, ((Mark.Unstored) mark).origin(), owner))
            .at(range)
            .exception();
      }
    }
    Parts.forEach(needed, (step, part) -> refuse(part, user, range));
  }
}
