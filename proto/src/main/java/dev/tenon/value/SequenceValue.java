package dev.tenon.value;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A list, a set or, without a collection type, a tuple. */
final class SequenceValue extends Value {
  private final Type.@Nullable CollectionOf collection;
  private final List<Value> elements;
  private final Summary summary;
  private @Nullable Type tupleType;
  private int hash;

  SequenceValue(Type.@Nullable CollectionOf collection, List<Value> elements, Set<Mark> marks) {
    super(marks);
    this.collection = collection;
    this.elements = elements;
    summary = Summary.of(elements);
  }

  private SequenceValue(SequenceValue original, Set<Mark> marks) {
    super(marks);
    collection = original.collection;
    elements = original.elements;
    summary = original.summary;
    tupleType = original.tupleType;
  }

  @Override
  public Type type() {
    if (collection != null) {
      return collection;
    }
    Type type = tupleType;
    if (type == null) {
      type = Type.tuple(elements.stream().map(Value::type).toList());
      tupleType = type;
    }
    return type;
  }

  @Override
  public boolean isSet() {
    return collection instanceof Type.SetOf;
  }

  @Override
  public boolean isObject() {
    return false;
  }

  @Override
  public boolean isTuple() {
    return collection == null;
  }

  @Override
  public List<Value> elements() {
    return elements;
  }

  @Override
  Summary summary() {
    return summary;
  }

  @Override
  Value copy(Set<Mark> newMarks) {
    return new SequenceValue(this, newMarks);
  }

  @Override
  String describe() {
    return elements.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SequenceValue that
        && Objects.equals(collection, that.collection)
        && elements.equals(that.elements);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = elements.hashCode();
    }
    return hash;
  }
}
