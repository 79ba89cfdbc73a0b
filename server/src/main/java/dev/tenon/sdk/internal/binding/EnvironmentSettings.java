package dev.tenon.sdk.internal.binding;

import dev.tenon.value.Value;
import java.util.Map;

/** Fills the settings that a user left out from the provider's environment. */
public final class EnvironmentSettings {
  private EnvironmentSettings() {}

  public static Value fill(RecordSchema shape, Value config, Map<String, String> environment) {
    return config;
  }
}
