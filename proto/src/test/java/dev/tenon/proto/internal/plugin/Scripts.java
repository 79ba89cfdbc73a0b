package dev.tenon.proto.internal.plugin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Shell scripts that stand in for providers. */
final class Scripts {
  private Scripts() {}

  static Path write(Path folder, String name, String body) throws IOException {
    Path script = Files.createDirectories(folder).resolve(name);
    Files.writeString(script, "#!/bin/sh\n" + body + "\n");
    script.toFile().setExecutable(true);
    return script;
  }

  /** The words that run a class of these tests in a new JVM. */
  static String java(Class<?> main) {
    return "'%s/bin/java' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xlog:disable -cp '%s' '%s'"
        .formatted(
            System.getProperty("java.home"), System.getProperty("java.class.path"), main.getName());
  }
}
