package dev.tenon.sdk.internal.logging;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Which log level the user has asked for. It loads nothing of logback, which most runs never use.
 */
public final class LogSettings {
  /** Set only in a provider's own process. Elsewhere, as in a test, warnings are logged. */
  static final String LEVEL = "tenon.provider.log";

  private LogSettings() {}

  public static void adopt(String provider, Map<String, String> environment) {
    String own = "TF_LOG_PROVIDER_" + provider.toUpperCase(Locale.ROOT).replace('-', '_');
    String level =
        Stream.of(own, "TF_LOG_PROVIDER", "TF_LOG")
            .map(name -> environment.getOrDefault(name, ""))
            .filter(value -> !value.isEmpty())
            .findFirst()
            .orElse("off");
    System.setProperty(LEVEL, level);
  }
}
