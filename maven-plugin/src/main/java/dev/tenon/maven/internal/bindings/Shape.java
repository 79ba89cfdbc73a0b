package dev.tenon.maven.internal.bindings;

import dev.tenon.client.TypeSchema;
import dev.tenon.value.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The members of an object. Equal shapes of one type are the same instance. */
final class Shape {
  private final List<Slot> slots;
  private final boolean isPlain;

  private Shape(List<Slot> slots, boolean isPlain) {
    this.slots = slots;
    this.isPlain = isPlain;
  }

  List<Slot> slots() {
    return slots;
  }

  /** Whether it is an object type, whose attributes have no schema and must all be there. */
  boolean isPlain() {
    return isPlain;
  }

  static Shape of(TypeSchema schema) {
    return new Interner().nested(schema);
  }

  /**
   * A recursive schema is written out to a fixed depth, and so repeats itself thousands of times.
   */
  private static final class Interner {
    private record Key(List<Slot> slots, boolean isPlain) {}

    private final Map<Key, Shape> known = new HashMap<>();

    Shape nested(TypeSchema schema) {
      List<Slot> slots = new ArrayList<>();
      schema.members().forEach((name, member) -> slots.add(slot(name, member)));
      return shared(slots, false);
    }

    private Slot slot(String name, TypeSchema.Member member) {
      Slot.Use use =
          member.isRequired()
              ? Slot.Use.REQUIRED
              : member.isOptional() ? Slot.Use.OPTIONAL : Slot.Use.COMPUTED;
      return new Slot(
          name,
          form(member.type(), member.nested(), member.maxItems().orElse(0) == 1),
          use,
          member.isWriteOnly(),
          JavadocText.of(member),
          member.deprecation());
    }

    private Shape plain(Type.ObjectOf object) {
      List<Slot> slots = new ArrayList<>();
      object
          .attributes()
          .forEach(
              (name, type) ->
                  slots.add(
                      new Slot(
                          name,
                          form(type, Optional.empty(), false),
                          Slot.Use.OPTIONAL,
                          false,
                          "",
                          Optional.empty())));
      return shared(slots, true);
    }

    private Form form(Type type, Optional<TypeSchema> nested, boolean isSingle) {
      if (type instanceof Type.ObjectOf object) {
        return new Form.OfObject(nested.map(this::nested).orElseGet(() -> plain(object)));
      }
      String kind = type.friendlyName().split(" ")[0];
      return type instanceof Type.CollectionOf collection
          ? new Form.OfCollection(
              kind, form(collection.element(), nested, false), isSingle && !kind.equals("map"))
          : new Form.Simple(kind);
    }

    private Shape shared(List<Slot> slots, boolean isPlain) {
      return known.computeIfAbsent(new Key(slots, isPlain), key -> new Shape(slots, isPlain));
    }
  }
}
