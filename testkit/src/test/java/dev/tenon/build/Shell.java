package dev.tenon.build;

import dev.tenon.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/** What the tests of scripts share. */
final class Shell {
  /** All that the launchers may ask of a system. */
  private static final String TOOLS =
      "sh base64 cat cksum cp dirname find grep ls mkdir mv readlink rm sleep tail touch xargs";

  private Shell() {}

  static Cli.Result ok(Path directory, String script, Object... arguments) {
    Stream<String> words =
        Stream.concat(Stream.of("-ec", script, "sh"), Stream.of(arguments).map(String::valueOf));
    return new Cli(Path.of("/bin/sh"), directory).ok(words.toArray(String[]::new));
  }

  static Path script(Path file, String body) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + body + "\n");
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  /** The command on a machine with no Java and no Maven, for a user whose home is {@code home}. */
  static Cli withoutJava(Cli cli, Path home, String... moreTools) {
    ok(
        home,
        """
        mkdir -p bin
        for tool in $1; do
          printf '#!/bin/sh\\nexec "%s" "$@"\\n' "$(command -v $tool)" >bin/$tool
          chmod +x bin/$tool
        done""",
        TOOLS + " " + String.join(" ", moreTools));
    return cli.with("PATH", home.resolve("bin").toString())
        .with("JAVA_HOME", "")
        .with("HOME", home.toString())
        .with("XDG_CACHE_HOME", "");
  }

  static List<Path> find(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).toList();
    }
  }
}
