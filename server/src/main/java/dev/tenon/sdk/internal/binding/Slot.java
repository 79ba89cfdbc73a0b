package dev.tenon.sdk.internal.binding;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What stands for one component of a record in a schema. */
public sealed interface Slot permits Member, Slot.Inlined {
  /** A record or a choice whose members stand among those of the record that holds it. */
  record Inlined(DeclaredComponent component, RecordSchema shape) implements Slot {
    /** Whether it is a choice that users need not make. */
    public boolean isOptional() {
      return component.getType() == Optional.class;
    }

    /** One of its members in the record that holds it; null if it is null itself. */
    @Nullable Object read(Member member, Object holder) {
      Object part = component.read(holder);
      if (part instanceof Optional<?> choice) {
        return choice.isEmpty() ? choice : member.read(choice.get());
      }
      return part == null ? null : member.read(part);
    }
  }
}
