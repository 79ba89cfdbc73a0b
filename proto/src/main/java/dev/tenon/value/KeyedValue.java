package dev.tenon.value;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** A map or, without a collection type, an object. */
final class KeyedValue extends Value {
  private final Type.@Nullable MapOf collection;
  private final SortedEntries<Value> entries;
  private final Summary summary;
  private @Nullable Type objectType;
  private int hash;

  private KeyedValue(
      Type.@Nullable MapOf collection,
      SortedEntries<Value> entries,
      Summary summary,
      Set<Mark> marks) {
    super(marks);
    this.collection = collection;
    this.entries = entries;
    this.summary = summary;
  }

  static KeyedValue of(Type.@Nullable MapOf collection, Map<String, Value> given) {
    SortedEntries<Value> entries = SortedEntries.copyOf(withNormalKeys(given));
    return new KeyedValue(collection, entries, Summary.of(entries.values()), Set.of());
  }

  private static Map<String, Value> withNormalKeys(Map<String, Value> given) {
    for (String key : given.keySet()) {
      if (!normalize(key).equals(key)) {
        Map<String, Value> normal = new HashMap<>();
        given.forEach((name, value) -> normal.put(normalize(name), value));
        return normal;
      }
    }
    return given;
  }

  @Override
  public Type type() {
    if (collection != null) {
      return collection;
    }
    Type type = objectType;
    if (type == null) {
      type = new Type.ObjectOf(entries.map(Value::type), Set.of());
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
