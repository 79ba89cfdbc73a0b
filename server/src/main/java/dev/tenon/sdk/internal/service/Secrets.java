package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.secrets.Redactor;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.binding.NestedRecords;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps the secret strings that a call was given out of what the author's code says. */
final class Secrets {
  private final List<Map.Entry<RecordSchema, Value>> objects = new CopyOnWriteArrayList<>();

  void watch(RecordSchema shape, Value object) {
    objects.add(Map.entry(shape, object));
  }

  String hideIn(String text) {
    Redactor secrets = new Redactor();
    objects.forEach(object -> collect(object.getKey(), object.getValue(), secrets));
    return secrets.scrub(text, "(sensitive)");
  }

  private static void collect(RecordSchema shape, Value object, Redactor secrets) {
    for (Member member : shape.members()) {
      NestedRecords nest = member.nest();
      Value value = member.in(object);
      if (member.has(MemberTrait.SENSITIVE)
          || member.has(MemberTrait.WRITE_ONLY)
          || member.has(MemberTrait.MAY_GO_UNSTORED)) {
        Redactor.forEachText(value, secrets::add);
      } else if (nest != null && nest.isSingle()) {
        collect(nest.shape(), value, secrets);
      } else if (nest != null) {
        Parts.forEach(value, (step, one) -> collect(nest.shape(), one, secrets));
      }
    }
  }
}
