package dev.tenon.client.internal.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The configurations and states among the test resources. */
final class Stories {
  private Stories() {}

  static String read(String name) {
    try (InputStream in = Stories.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
