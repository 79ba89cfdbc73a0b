package com.example.keystore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A folder in which to run {@code tofu} and {@code keytool}. */
record Folder(Path path, String reattach) {
  static final String PASSWORD = "changeit";

  /** The folder with {@code bin/tofu} and, under {@code plugins}, the {@code tls} provider. */
  private static Path peers() {
    String peers = System.getenv("TENON_PEERS");
    assumeTrue(peers != null || System.getenv("CI") != null, "TENON_PEERS is not set");
    return Path.of(requireNonNull(peers, "CI must set TENON_PEERS"));
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  Folder write(String name, String text) throws IOException {
    Files.writeString(path.resolve(name), text);
    return this;
  }

  void init() throws Exception {
    tofu(0, "init", "-plugin-dir=" + peers().resolve("plugins"));
  }

  String apply() throws Exception {
    return tofu(0, "apply", "-auto-approve");
  }

  void assertSettled() throws Exception {
    tofu(0, "plan", "-detailed-exitcode");
  }

  String tofu(int status, String... arguments) throws Exception {
    return run(
        status,
        Stream.concat(Stream.of(peers().resolve("bin/tofu").toString()), Stream.of(arguments)));
  }

  String keytool(String arguments) throws Exception {
    String all =
        "-J-XX:TieredStopAtLevel=1 -J-Duser.language=en " + arguments + " -storepass " + PASSWORD;
    return run(0, Stream.concat(Stream.of(jdkTool("keytool")), Stream.of(all.split(" "))));
  }

  private String run(int status, Stream<String> words) throws Exception {
    ProcessBuilder command =
        new ProcessBuilder(words.toList()).directory(path.toFile()).redirectErrorStream(true);
    command.environment().keySet().removeIf(name -> name.startsWith("TF_"));
    command
        .environment()
        .putAll(
            Map.of(
                "TF_REATTACH_PROVIDERS",
                reattach,
                "TF_CLI_ARGS",
                "-no-color",
                "TF_CLI_CONFIG_FILE",
                "/dev/null",
                "TF_VAR_password",
                PASSWORD));
    Process process = command.start();
    process.getOutputStream().close();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isEqualTo(status);
    return printed.replaceAll("\\s+", " ");
  }
}
