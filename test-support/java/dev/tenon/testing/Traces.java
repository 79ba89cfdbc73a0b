package dev.tenon.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;

/** Searches a directory for a secret. */
public final class Traces {
  private Traces() {}

  /** The files that hold it, also inside a zip. Configuration files and links do not count. */
  public static List<String> of(String secret, Path directory) {
    try (Stream<Path> files = Files.walk(directory)) {
      List<String> found = new ArrayList<>();
      for (Path file :
          files
              .filter(
                  one ->
                      Files.isRegularFile(one, LinkOption.NOFOLLOW_LINKS)
                          && !one.toString().endsWith(".tf"))
              .toList()) {
        if (content(file).contains(secret)) {
          found.add(directory.relativize(file).toString());
        }
      }
      return found;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String content(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    StringBuilder text = new StringBuilder(new String(bytes, UTF_8));
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
      while (zip.getNextEntry() != null) {
        text.append(new String(zip.readAllBytes(), UTF_8));
      }
    }
    return text.toString();
  }
}
