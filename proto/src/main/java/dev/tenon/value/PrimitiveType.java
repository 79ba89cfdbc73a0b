package dev.tenon.value;

/** A type without parts. There are four, each equal only to itself. */
final class PrimitiveType implements Type {
  private final String name;

  PrimitiveType(String name) {
    this.name = name;
  }

  String name() {
    return name;
  }

  @Override
  public String toString() {
    return isDynamic() ? "any" : name;
  }
}
