package dev.tenon.value;

import java.util.Set;
import org.jspecify.annotations.Nullable;

final class UnknownValue extends Value {
  private final Type type;
  private final Refinements refinements;
  private final @Nullable Cause cause;

  UnknownValue(Type type, Refinements refinements, @Nullable Cause cause, Set<Mark> marks) {
    super(marks);
    this.type = type;
    this.refinements = refinements;
    this.cause = cause;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public Refinements refinements() {
    return refinements;
  }

  @Override
  public @Nullable Cause cause() {
    return cause;
  }

  @Override
  public Value withCause(Cause why) {
    return new UnknownValue(type, refinements, why, marks());
  }

  @Override
  Value copy(Set<Mark> newMarks) {
    return new UnknownValue(type, refinements, cause, newMarks);
  }

  @Override
  String describe() {
    return "(unknown " + type.friendlyName() + ")";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UnknownValue that
        && type.equals(that.type)
        && refinements.equals(that.refinements);
  }

  @Override
  public int hashCode() {
    return 2;
  }
}
