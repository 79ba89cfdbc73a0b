package dev.tenon.client.internal.install;

import dev.tenon.proto.internal.diagnostic.Diagnostic;

/** Where an installation tells what it is doing. */
public interface InstallLog {
  void line(String text);

  void warn(Diagnostic warning);

  /**
   * Called about once a second during a long download.
   *
   * @param total negative if the server does not tell
   */
  default void downloading(String name, long bytes, long total) {
    String share = total > 0 ? " of " + (total >> 20) : "";
    line("  " + name + ": " + (bytes >> 20) + share + " MiB");
  }
}
