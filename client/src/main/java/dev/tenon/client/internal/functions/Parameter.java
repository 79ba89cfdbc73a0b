package dev.tenon.client.internal.functions;

import dev.tenon.value.Type;
import dev.tenon.value.Value;

/**
 * What a function asks of one argument. Unless told otherwise it gets a value of {@code type} that
 * is not null, wholly known and without marks, and all the marks go on its result.
 */
record Parameter(String name, Type type, boolean nullable, Knowledge needs, Unmarking unmarking) {
  /** How much of an argument must be known for the function to run. */
  enum Knowledge {
    WHOLE,
    OUTERMOST,
    NONE
  }

  /** Which marks move from an argument to the result. The function sees the others. */
  enum Unmarking {
    ALL,
    OUTERMOST,
    NONE
  }

  static Parameter of(String name, Type type) {
    return new Parameter(name, type, false, Knowledge.WHOLE, Unmarking.ALL);
  }

  static Parameter string(String name) {
    return of(name, Type.STRING);
  }

  static Parameter number(String name) {
    return of(name, Type.NUMBER);
  }

  static Parameter any(String name) {
    return of(name, Type.DYNAMIC);
  }

  /** A collection whose parts are only moved about, with their marks and known or not. */
  static Parameter container(String name, Type type) {
    return new Parameter(name, type, false, Knowledge.OUTERMOST, Unmarking.OUTERMOST);
  }

  /** Any value at all, just as it was given. */
  static Parameter untouched(String name) {
    return new Parameter(name, Type.DYNAMIC, true, Knowledge.NONE, Unmarking.NONE);
  }

  Parameter orNull() {
    return new Parameter(name, type, true, needs, unmarking);
  }

  Parameter orPartlyUnknown() {
    return new Parameter(name, type, nullable, Knowledge.OUTERMOST, unmarking);
  }

  Parameter orUnknown() {
    return new Parameter(name, type, nullable, Knowledge.NONE, unmarking);
  }

  boolean canRunWith(Value argument) {
    return switch (needs) {
      case WHOLE -> argument.isWhollyKnown();
      case OUTERMOST -> argument.isKnown();
      case NONE -> true;
    };
  }
}
