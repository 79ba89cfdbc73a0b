package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.lifecycle.Problem;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.OptionalComputed;
import dev.tenon.sdk.Sensitive;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns the author's objects into values. What is unchanged or withheld becomes unknown. A part
 * that cannot be written becomes a null and a problem, so that the rest can still be saved.
 */
public final class Encoder {
  private final List<Problem> problems = new ArrayList<>();

  public List<Problem> problems() {
    return problems;
  }

  public Value encode(Codec codec, @Nullable Object object, Path path) {
    if (!codec.javaClass().isInstance(object) || object == null) {
      String found = object == null ? "a Java null" : "a " + object.getClass().getSimpleName();
      return refuse(codec, path, found + " stands for a " + codec.javaClass().getSimpleName());
    }
    if (codec instanceof Codec.Wrapped wrapped) {
      return unwrap(wrapped, object, path);
    }
    if (codec instanceof Codec.Scalar scalar) {
      try {
        return scalar.write().apply(object);
      } catch (RuntimeException failure) {
        return refuse(codec, path, "it cannot be written: " + failure.getMessage());
      }
    }
    if (codec instanceof Codec.Many many) {
      return collection(many, object, path);
    }
    Map<String, Value> attributes = new HashMap<>();
    for (Member member : ((RecordSchema) codec).members()) {
      Object part = member.read(object);
      Value value = encode(member.codec(), part, path.attribute(member.name()));
      // A choice that is null stays as it was. With no alternative it could not be read again.
      boolean isLost = part == null && member.has(MemberTrait.ALTERNATIVE);
      attributes.put(member.name(), isLost ? Value.unknown(value.type()) : value);
    }
    return Value.object(attributes);
  }

  private Value unwrap(Codec.Wrapped codec, Object object, Path path) {
    Codec inner = codec.inner();
    if (object instanceof Computed<?> computed) {
      return computed.isKnown() ? encode(inner, computed.get(), path) : Value.unknown(inner.type());
    }
    if (object instanceof Sensitive<?> sensitive) {
      return Sensitive.withheld().equals(sensitive)
          ? Value.unknown(inner.type())
          : encode(inner, sensitive.reveal(), path);
    }
    if (object instanceof OptionalComputed<?> either) {
      return OptionalComputed.unchanged().equals(either)
          ? Value.unknown(inner.type())
          : optional(inner, either.value(), path);
    }
    return optional(inner, (Optional<?>) object, path);
  }

  private Value optional(Codec inner, Optional<?> object, Path path) {
    return object.isPresent() ? encode(inner, object.get(), path) : Value.nullOf(inner.type());
  }

  private Value collection(Codec.Many codec, Object object, Path path) {
    Codec element = codec.element();
    if (object instanceof Map<?, ?> map) {
      Map<String, Value> entries = new HashMap<>();
      map.forEach(
          (key, part) -> {
            String name =
                key instanceof Enum<?> constant && codec.key().javaClass().isEnum()
                    ? Names.of(constant)
                    : String.valueOf(key);
            entries.put(name, encode(element, part, path.key(name)));
          });
      return Value.map(element.type(), entries);
    }
    List<Value> elements = new ArrayList<>();
    for (Object part : (Collection<?>) object) {
      elements.add(encode(element, part, path.index(elements.size())));
    }
    return codec.nesting() == Nesting.SET
        ? Value.set(element.type(), elements)
        : Value.list(element.type(), elements);
  }

  private Value refuse(Codec codec, Path path, String why) {
    problems.add(new Problem(path, why));
    return Value.nullOf(codec.type());
  }
}
