package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.internal.binding.JsonText;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The author's notes on an object, stored as a JSON object of strings. */
final class PrivateState {
  private PrivateState() {}

  /** Passes over what is not a note, such as the data of an earlier provider written in Go. */
  static Map<String, String> decode(Bytes stored) {
    Map<String, String> notes = new TreeMap<>();
    if (!stored.isEmpty()) {
      Parts.forEach(
          parse(stored),
          (step, note) -> {
            String name = Parts.nameOf(step);
            if (name != null && note.isPresent() && note.type().equals(Type.STRING)) {
              notes.put(name, note.asString());
            }
          });
    }
    return notes;
  }

  static Bytes encode(Map<String, String> notes) {
    Map<String, Value> values = new HashMap<>();
    notes.forEach(
        (name, note) -> {
          if (note != null) {
            values.put(name, Value.of(note));
          }
        });
    return values.isEmpty() ? Bytes.EMPTY : Bytes.utf8(JsonText.of(Value.object(values)));
  }

  private static Value parse(Bytes stored) {
    try {
      return JsonCodec.decodeImplied(stored.toArray());
    } catch (ValueException foreign) {
      return Value.nullOf(Type.DYNAMIC);
    }
  }
}
