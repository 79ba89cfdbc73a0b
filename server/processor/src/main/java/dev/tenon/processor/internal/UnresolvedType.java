package dev.tenon.processor.internal;

/** A declaration names a type that is not written yet, or that the compiler will report. */
final class UnresolvedType extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UnresolvedType(Object name) {
    super(name.toString());
  }
}
