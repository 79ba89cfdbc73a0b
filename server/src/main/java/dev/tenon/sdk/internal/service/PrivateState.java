package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.internal.planning.PlanHabits;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * What follows an object from call to call, stored as a JSON object. Its strings are the author's
 * notes.
 *
 * <p>For a replacement, a host hands the data of one plan to both the delete and the create. So
 * that of an object that is yet to be made travels in an inner object, beside the old data.
 */
record PrivateState(Map<String, String> notes, PlanHabits habits) {
  private static final String SUCCESSOR = "tenon:successor";
  private static final String HABITS = "tenon:plan";

  static PrivateState decode(Bytes stored) {
    return in(parse(stored));
  }

  static PrivateState decodeSuccessor(Bytes planned) {
    Value inner = Parts.at(parse(planned), Path.of(SUCCESSOR));
    return inner == null ? new PrivateState(Map.of(), PlanHabits.PLAIN) : in(inner);
  }

  Bytes encode() {
    return write(values());
  }

  Bytes encodeAsSuccessorOf(Bytes predecessor) {
    Map<String, Value> both = decode(predecessor).values();
    Map<String, Value> own = values();
    if (!own.isEmpty()) {
      both.put(SUCCESSOR, Value.object(own));
    }
    return write(both);
  }

  /** Passes over what it does not know, such as the data of an earlier provider written in Go. */
  private static PrivateState in(Value object) {
    Map<String, String> notes = new TreeMap<>();
    Parts.forEach(
        object,
        (step, note) -> {
          String name = Parts.nameOf(step);
          if (name != null && note.isPresent() && note.type().equals(Type.STRING)) {
            notes.put(name, note.asString());
          }
        });
    Value habits = Parts.at(object, Path.of(HABITS));
    return new PrivateState(notes, habits == null ? PlanHabits.PLAIN : PlanHabits.decode(habits));
  }

  private Map<String, Value> values() {
    Map<String, Value> values = new HashMap<>();
    notes.forEach(
        (name, note) -> {
          if (note != null) {
            values.put(name, Value.of(note));
          }
        });
    if (!habits.equals(PlanHabits.PLAIN)) {
      values.put(HABITS, habits.encode());
    }
    return values;
  }

  private static Bytes write(Map<String, Value> values) {
    return values.isEmpty() ? Bytes.EMPTY : Bytes.utf8(JsonCodec.text(Value.object(values)));
  }

  private static Value parse(Bytes stored) {
    Value nothing = Value.nullOf(Type.DYNAMIC);
    try {
      return stored.isEmpty() ? nothing : JsonCodec.decodeImplied(stored.toArray());
    } catch (ValueException foreign) {
      return nothing;
    }
  }
}
