package dev.tenon.value;

import java.util.Set;
import org.jspecify.annotations.Nullable;

final class NullValue extends Value {
  private final Type type;

  NullValue(Type type, Set<Mark> marks) {
    super(marks);
    this.type = type;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  Value copy(Set<Mark> newMarks) {
    return new NullValue(type, newMarks);
  }

  @Override
  String describe() {
    return "null";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NullValue that && type.equals(that.type);
  }

  @Override
  public int hashCode() {
    return 1;
  }
}
