package dev.tenon.maven.internal.bindings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tenon.client.internal.workdir.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A folder that holds nothing but generated sources.
 *
 * @param stamp a file that says what they were made from, and that they are as they were left
 */
record SourceFolder(Path root, Path stamp) {
  boolean isCurrent(String inputs) throws IOException {
    return Files.isRegularFile(stamp) && Arrays.equals(Files.readAllBytes(stamp), digest(inputs));
  }

  /** A file whose text stays is not touched, so that the compiler can skip its work too. */
  void replace(Map<Path, String> sources, String inputs) throws IOException {
    Files.deleteIfExists(stamp);
    // These go first: where case is ignored, a stale name may be a new one too.
    for (Path file : files()) {
      if (!sources.containsKey(root.relativize(file))) {
        Files.delete(file);
      }
    }
    for (Map.Entry<Path, String> source : sources.entrySet()) {
      Path file = root.resolve(source.getKey());
      if (!Files.exists(file)
          || !Arrays.equals(Files.readAllBytes(file), source.getValue().getBytes(UTF_8))) {
        Folders.write(file, source.getValue());
      }
    }
    Files.write(stamp, digest(inputs));
  }

  private byte[] digest(String inputs) throws IOException {
    Hasher digest = Hashing.sha256().newHasher().putString(inputs, UTF_8);
    for (Path file : files()) {
      digest.putString(root.relativize(file).toString(), UTF_8).putBytes(Files.readAllBytes(file));
    }
    return digest.hash().asBytes();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(Files.createDirectories(root))) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
