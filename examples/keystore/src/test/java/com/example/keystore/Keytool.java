package com.example.keystore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The JDK's {@code keytool}, as a second opinion on the files. */
final class Keytool {
  static final String PASSWORD = "changeit";

  private Keytool() {}

  /** What a command that must succeed prints. */
  static String run(Path folder, String arguments) throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    String all =
        "-J-XX:TieredStopAtLevel=1 -J-Duser.language=en " + arguments + " -storepass " + PASSWORD;
    command.command().addAll(List.of(all.split(" ")));
    Process process = command.directory(folder.toFile()).redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }
}
