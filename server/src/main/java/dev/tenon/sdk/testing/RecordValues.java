package dev.tenon.sdk.testing;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.OptionalComputed;
import dev.tenon.sdk.Sensitive;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.binding.NestedRecords;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.planning.RecordChanges;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;

/** Turns a test's records into what a host would send. */
final class RecordValues {
  private RecordValues() {}

  static Value state(RecordSchema shape, Record prior) {
    return shape.without(encode(shape, prior), member -> member.has(MemberTrait.WRITE_ONLY));
  }

  static Value config(RecordSchema shape, Record written) {
    return encode(shape, written(shape, written));
  }

  private static Value encode(RecordSchema shape, Object record) {
    return Parts.unknownAsNull(RecordChanges.encode(shape, record));
  }

  /** A copy of a record, without the values that the provider chose. */
  private static Object written(RecordSchema shape, Object record) {
    Object[] components =
        shape.members().stream()
            .map(
                member -> written(member, requireNonNull(member.read(record), member + " is null")))
            .toArray();
    return shape.construct(components, Path.ROOT);
  }

  private static Object written(Member member, Object part) {
    NestedRecords nest = member.nest();
    if (part instanceof Computed<?>) {
      return Computed.unknown();
    }
    if (part instanceof OptionalComputed<?> either) {
      return either
          .configured()
          .map(it -> OptionalComputed.ofConfigured(written(member, it)))
          .orElse(OptionalComputed.unchanged());
    }
    if (nest == null) {
      return part;
    }
    if (part instanceof Optional<?> optional) {
      return optional.map(it -> written(member, it));
    }
    if (part instanceof Sensitive<?> sensitive) {
      return sensitive.isWithheld() ? part : Sensitive.of(written(member, sensitive.reveal()));
    }
    if (part instanceof SortedMap<?, ?> sorted) {
      return Maps.transformValues(sorted, it -> written(member, it));
    }
    if (part instanceof Map<?, ?> map) {
      return Maps.transformValues(map, it -> written(member, it));
    }
    if (part instanceof Collection<?> many) {
      List<Object> copies = many.stream().map(it -> written(member, it)).toList();
      if (part instanceof SortedSet<?>) {
        return new TreeSet<>(copies);
      }
      return part instanceof Set<?> ? new LinkedHashSet<>(copies) : copies;
    }
    return written(nest.shape(), part);
  }
}
