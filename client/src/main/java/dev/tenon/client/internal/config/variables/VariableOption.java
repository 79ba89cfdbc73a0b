package dev.tenon.client.internal.config.variables;

import dev.tenon.value.Value;

/** A {@code -var} or {@code -var-file} flag. Later ones win, whatever their kind. */
public sealed interface VariableOption {
  /** {@code NAME=VALUE}, as typed. */
  record Assignment(String text) implements VariableOption {
    @Override
    public String toString() {
      return "-var";
    }
  }

  /** A path from the working directory. */
  record File(String path) implements VariableOption {}

  /** A value that a program gives, which needs no parsing. */
  record Constant(String name, Value value) implements VariableOption {}
}
