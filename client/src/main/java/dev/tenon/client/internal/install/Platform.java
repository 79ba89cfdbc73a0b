package dev.tenon.client.internal.install;

import java.util.Locale;

/** Operating systems and processors by Go's names, as in {@code linux_amd64}. */
public final class Platform {
  private Platform() {}

  public static String current() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
    String processor = System.getProperty("os.arch");
    return (system.equals("mac") ? "darwin" : system)
        + "_"
        + switch (processor) {
          case "x86_64" -> "amd64";
          case "aarch64" -> "arm64";
          case "x86", "i386" -> "386";
          default -> processor;
        };
  }

  public static boolean isValid(String platform) {
    return platform.matches("[a-z0-9]+_[a-z0-9]+");
  }
}
