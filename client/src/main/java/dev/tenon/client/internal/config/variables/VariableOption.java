package dev.tenon.client.internal.config.variables;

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
}
