package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Reduces values to what they mean, so that two spellings of one thing are equal. */
final class Meanings {
  private Meanings() {}

  /** Something to compare. An unknown or an invalid part means only itself. */
  static Object of(Codec codec, Value value) {
    if (!value.isPresent()) {
      return value;
    }
    if (codec.bare() instanceof Codec.Scalar scalar) {
      try {
        return scalar.meaning().apply(scalar.read().apply(value));
      } catch (ValueException invalid) {
        return value;
      }
    }
    if (codec.bare() instanceof Codec.Many many) {
      if (value.hasEntries()) {
        Map<String, Object> entries = new HashMap<>();
        value.entries().forEach((key, part) -> entries.put(key, of(many.element(), part)));
        return entries;
      }
      List<Object> elements = value.elements().stream().map(it -> of(many.element(), it)).toList();
      return many.nesting() == Nesting.SET ? new HashSet<>(elements) : elements;
    }
    return ((RecordSchema) codec.bare())
        .members().stream().map(member -> member.meaning(member.in(value))).toList();
  }
}
