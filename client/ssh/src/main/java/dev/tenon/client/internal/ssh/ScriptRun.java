package dev.tenon.client.internal.ssh;

import dev.tenon.proto.internal.text.Quoting;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.function.Consumer;

/** The life of one script's file on the host. */
final class ScriptRun {
  private final RemoteHost host;
  private final boolean isSecret;
  private final boolean isPathSecret;
  private final String path;

  ScriptRun(RemoteHost host, SshSettings settings, boolean isSecret) {
    String pattern =
        settings.has("script_path")
            ? settings.text("script_path")
            : host.platform().usualScriptPath();
    this.host = host;
    this.isSecret = isSecret;
    this.isPathSecret = settings.isSecret("script_path");
    this.path =
        pattern.replace("%RAND%", Integer.toString(new SecureRandom().nextInt(Integer.MAX_VALUE)));
  }

  /** A script that fails stays there to be looked at, unless it holds a secret. */
  void run(Script script, Consumer<String> lines) throws IOException, InterruptedException {
    boolean isUnix = host.platform() == TargetPlatform.UNIX;
    String word = host.platform().word(host.platform().path(path));
    String mode = isSecret ? "0700" : "0755";
    Ending ending;
    try {
      Scp.upload(host, script.contentFor(host.platform()), path, mode);
      // scp leaves the mode of a file that exists.
      ending = host.run(isUnix ? "chmod " + mode + " " + word + " && exec " + word : word, lines);
    } catch (IOException e) {
      throw PathFailure.of("Starting a script", e, isPathSecret);
    }
    if (ending.succeeded() || isSecret) {
      empty(mode);
    }
    if (!ending.succeeded()) {
      throw new IOException(
          script.name()
              + (isPathSecret ? "" : ", at " + Quoting.quote(path) + " on the host,")
              + " "
              + ending.describe()
              + (isUnix && script.hasWindowsLineEnds()
                  ? ". Its lines end in CRLF, where Unix needs LF."
                  : "."));
    }
  }

  private void empty(String mode) throws InterruptedException {
    try {
      Scp.upload(host, new byte[0], path, mode);
    } catch (IOException | IllegalStateException e) {
      // The script may have restarted the host, which is no failure.
    }
  }
}
