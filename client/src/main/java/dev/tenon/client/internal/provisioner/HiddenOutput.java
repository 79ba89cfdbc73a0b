package dev.tenon.client.internal.provisioner;

import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Value;

/** What stands in for the output of a provisioner whose arguments hold a secret. */
final class HiddenOutput {
  private HiddenOutput() {}

  static String notice(Value config) {
    return "(output suppressed due to %s value in config)"
        .formatted(Marks.any(config, Marks::isEphemeral) ? "ephemeral" : "sensitive");
  }
}
