package dev.tenon.client.internal.engine.objects;

import dev.tenon.client.internal.functions.Gzip;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Type;
import dev.tenon.value.Value;

/**
 * OpenTofu's {@code base64gzip} gives other bytes for the same text, which must replace no server.
 */
final class GzipSpelling {
  private static final String START = "H4sI";

  private GzipSpelling() {}

  /** The configuration, with the prior bytes wherever only the compression differs. */
  static Value keep(Value prior, Value config) {
    if (!holdsGzip(config)) {
      return config;
    }
    if (isGzip(config)) {
      return isGzip(prior)
              && !prior.equals(config)
              && Gzip.holdSameText(config.asString(), prior.asString())
          ? prior.withMarks(config.marks())
          : config;
    }
    return Parts.map(
        config,
        (step, part) -> {
          Value old = Parts.at(prior, step);
          return old == null ? part : keep(old, part);
        });
  }

  private static boolean holdsGzip(Value value) {
    if (!value.hasEntries() && !value.hasElements()) {
      return isGzip(value);
    }
    for (Value part : Parts.of(value)) {
      if (holdsGzip(part)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isGzip(Value value) {
    return value.isPresent()
        && value.type().equals(Type.STRING)
        && value.asString().startsWith(START);
  }
}
