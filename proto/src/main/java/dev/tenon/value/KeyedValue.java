package dev.tenon.value;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A map or, without a collection type, an object. */
final class KeyedValue extends Value {
  private final Type.@Nullable MapOf collection;
  private final SortedMap<String, Value> entries;
  private final Summary summary;
  private @Nullable Type objectType;
  private int hash;

  private KeyedValue(
      Type.@Nullable MapOf collection,
      SortedMap<String, Value> entries,
      Summary summary,
      Set<Mark> marks) {
    super(marks);
    this.collection = collection;
    this.entries = entries;
    this.summary = summary;
  }

  static KeyedValue of(Type.@Nullable MapOf collection, Map<String, Value> given) {
    SortedMap<String, Value> entries = new TreeMap<>(TextOrder.BY_CODE_POINT);
    for (Map.Entry<String, Value> entry : given.entrySet()) {
      entries.put(normalize(entry.getKey()), entry.getValue());
    }
    return new KeyedValue(
        collection,
        Collections.unmodifiableSortedMap(entries),
        Summary.of(entries.values()),
        Set.of());
  }

  @Override
  public Type type() {
    if (collection != null) {
      return collection;
    }
    Type type = objectType;
    if (type == null) {
      SortedMap<String, Type> types = new TreeMap<>(TextOrder.BY_CODE_POINT);
      entries.forEach((name, value) -> types.put(name, value.type()));
      type = new Type.ObjectOf(types, Set.of());
      objectType = type;
    }
    return type;
  }

  @Override
  public boolean isSet() {
    return false;
  }

  @Override
  public boolean isObject() {
    return collection == null;
  }

  @Override
  public boolean isTuple() {
    return false;
  }

  @Override
  public SortedMap<String, Value> entries() {
    return entries;
  }

  @Override
  Summary summary() {
    return summary;
  }

  @Override
  Value copy(Set<Mark> newMarks) {
    return new KeyedValue(collection, entries, summary, newMarks);
  }

  @Override
  String describe() {
    return entries.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KeyedValue that
        && Objects.equals(collection, that.collection)
        && entries.equals(that.entries);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      int mixed = 7;
      for (Map.Entry<String, Value> entry : entries.entrySet()) {
        mixed = 31 * (31 * mixed + entry.getKey().hashCode()) + entry.getValue().hashCode();
      }
      hash = mixed;
    }
    return hash;
  }
}
