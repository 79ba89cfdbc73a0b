package dev.tenon.proto.internal.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Kills a provider if this JVM dies, even by {@code kill -9}: Go providers do not notice by
 * themselves. It is a shell that waits for the end of a pipe which only this JVM holds open.
 */
final class Watchdog {
  private static final String SCRIPT =
      """
      trap '' INT TERM HUP QUIT
      read -r provider || exit
      IFS= read -r socket
      read -r never
      end() { for child in $(pgrep -P "$1"); do end "$child"; done; kill -9 "$1"; }
      end "$provider"
      [ -S "$socket" ] && rm -f -- "$socket"
      """;

  private final Process shell;

  Watchdog() throws IOException {
    shell =
        new ProcessBuilder("/bin/sh", "-c", SCRIPT, "tenon-watchdog")
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  void guard(Process provider) throws IOException {
    tell(provider.pid());
  }

  /** After {@link #guard}: the socket to remove with the provider. */
  void guard(Path socket) throws IOException {
    tell(socket);
  }

  /** To be called once the provider has ended, since its process id may be given to another. */
  void dismiss() {
    shell.destroyForcibly();
    Child.awaitExit(shell, Duration.ofSeconds(1));
  }

  private void tell(Object line) throws IOException {
    shell.getOutputStream().write((line + "\n").getBytes(UTF_8));
    shell.getOutputStream().flush();
  }
}
