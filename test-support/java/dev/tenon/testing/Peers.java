package dev.tenon.testing;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The real programs under {@code $TENON_PEERS}. Asking for one that is missing skips the test and
 * says so; in CI it fails the test.
 */
public final class Peers {
  private Peers() {}

  public static Path tofu() {
    return program("tofu");
  }

  public static Path terraform() {
    return program("terraform");
  }

  /** Such as {@code vault} or {@code postgres}. */
  public static Path program(String name) {
    return require("bin/" + name);
  }

  /** A value for {@code JAVA_HOME}. */
  public static Path java25() {
    return require("java25/lib/jvm");
  }

  /** The Go providers, laid out for {@code init -plugin-dir}. */
  public static Path plugins() {
    return require("plugins");
  }

  /** The executable of a Go provider, such as {@code random}. */
  public static Path provider(String type) {
    try (Stream<Path> files =
        Files.walk(require("plugins/registry.opentofu.org/hashicorp/" + type))) {
      return files
          .filter(file -> file.getFileName().toString().startsWith("terraform-provider-"))
          .findFirst()
          .orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path require(String name) {
    String root = System.getenv("TENON_PEERS");
    if (root != null && Files.exists(Path.of(root, name))) {
      return Path.of(root, name).toAbsolutePath();
    }
    String why = "needs " + name + " under TENON_PEERS, which .ci/install-peers fills";
    if ("true".equals(System.getenv("CI"))) {
      return fail(why);
    }
    System.out.println("Skipped a test that " + why);
    return abort(why);
  }
}
