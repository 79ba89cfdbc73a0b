package dev.tenon.client.internal.hcl.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The files beside these tests. Between them they hold every form of the native syntax. */
final class Samples {
  private Samples() {}

  static String read(String name) {
    try (InputStream content = Samples.class.getResourceAsStream(name)) {
      return new String(content.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
