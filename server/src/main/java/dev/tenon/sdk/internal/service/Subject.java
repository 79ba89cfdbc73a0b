package dev.tenon.sdk.internal.service;

import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.declaration.DeclaredType;
import dev.tenon.value.Type;
import java.util.function.Supplier;

/**
 * What a call is about. Its schema is looked up when it is needed, since a host may name a type
 * that does not exist.
 *
 * @param type of its whole configuration, which may have more than the record, such as timeouts
 */
record Subject(String name, Supplier<RecordSchema> shape, Supplier<Type> type) {
  static Subject of(String name, Supplier<DeclaredType<?>> declared) {
    return new Subject(
        name, () -> declared.get().shape(), () -> declared.get().schema().block().type());
  }
}
