package dev.tenon.client.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.workdir.Executables;
import dev.tenon.client.internal.workdir.FileDigests;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.wire.EncodedSchema;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Providers' schemas, each in a file named for the executable that gave it and for its {@link
 * SchemaEnvironment}. A file is replaced in one step and carries a checksum. Any failure is a miss,
 * which only costs time.
 */
final class SchemaCache {
  static final int MOST_FILES = 200;
  static final long MOST_BYTES = 256L << 20;
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private final Workplace place;
  private final String type;

  /** {@code type} is the last part of the provider's address. */
  SchemaCache(Workplace place, String type) {
    this.place = place;
    this.type = type;
  }

  /** Holds nothing and keeps nothing if this executable's schema must not be cached. */
  SchemaLoader.Entry entryFor(Path executable) {
    Optional<Path> file = fileFor(executable);
    return new SchemaLoader.Entry() {
      @Override
      public Optional<EncodedSchema> read() {
        return file.flatMap(SchemaCache::read);
      }

      @Override
      public void write(EncodedSchema schema) {
        file.ifPresent(path -> SchemaCache.write(path, schema));
      }
    };
  }

  private Optional<Path> fileFor(Path executable) {
    Optional<String> environment = SchemaEnvironment.digest(place.environment(), type);
    try {
      if (place.variable("TENON_SCHEMA_CACHE").orElse("").equalsIgnoreCase("off")
          || environment.isEmpty()
          || Executables.isScript(executable)) {
        return Optional.empty();
      }
      return Optional.of(
          place
              .userFolder("XDG_CACHE_HOME", ".cache")
              .resolve("tenon/schemas-1")
              .resolve(FileDigests.of(place).sha256(executable) + "-" + environment.get()));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  static Optional<EncodedSchema> read(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      long size = Files.size(file) - HEADER_BYTES;
      DataInputStream header = new DataInputStream(in);
      int checksum = header.readInt();
      int length = header.readInt();
      if (length < 0 || length > size) {
        return Optional.empty();
      }
      byte[] schema = new byte[length];
      header.readFully(schema);
      EncodedSchema found = new EncodedSchema(schema, in.readAllBytes());
      file.toFile().setLastModified(System.currentTimeMillis());
      return checksum(file, found) == checksum ? Optional.of(found) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static void write(Path file, EncodedSchema schema) {
    try {
      Path folder = Files.createDirectories(file.getParent());
      Path draft = Files.createTempFile(folder, "draft", "");
      try {
        try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(draft))) {
          out.writeInt(checksum(file, schema));
          out.writeInt(schema.schema().length);
          out.write(schema.schema());
          out.write(schema.identities());
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
      dropLeastRecentlyUsed(folder);
    } catch (IOException e) {
      // The next run asks the provider again.
    }
  }

  private static void dropLeastRecentlyUsed(Path folder) throws IOException {
    // Each time is read once, since another command may move it during the sort.
    record Kept(File file, long used) {}
    List<Kept> latestFirst;
    try (Stream<Path> files = Files.list(folder)) {
      latestFirst =
          files
              .map(path -> new Kept(path.toFile(), path.toFile().lastModified()))
              .sorted(Comparator.comparingLong(Kept::used).reversed())
              .toList();
    }
    long bytes = 0;
    for (int i = 0; i < latestFirst.size(); i++) {
      File file = latestFirst.get(i).file();
      bytes += file.length();
      if (i >= MOST_FILES || bytes > MOST_BYTES) {
        file.delete();
      }
    }
  }

  /** Covers the name too, so that one provider's file cannot pass for another's. */
  private static int checksum(Path file, EncodedSchema schema) {
    CRC32 sum = new CRC32();
    sum.update((file.getFileName() + " " + schema.schema().length).getBytes(UTF_8));
    sum.update(schema.schema());
    sum.update(schema.identities());
    return (int) sum.getValue();
  }
}
