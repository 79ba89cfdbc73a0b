package dev.tenon.client.internal.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The SHA-256 of files. That of a large file is remembered under its inode with its time of last
 * status change, which every write moves and no program can set back.
 */
public record FileDigests(Path memory) {
  private static final long WORTH_REMEMBERING_BYTES = 1 << 18;

  public static FileDigests of(Workplace place) {
    return new FileDigests(place.userFolder("XDG_CACHE_HOME", ".cache").resolve("tenon/digests"));
  }

  /** In hexadecimal. */
  public String sha256(Path file) throws IOException {
    if (Files.size(file) < WORTH_REMEMBERING_BYTES) {
      return compute(file);
    }
    Map<String, Object> status = Files.readAttributes(file, "unix:dev,ino,size,ctime");
    Path note = memory.resolve(status.get("dev") + "-" + status.get("ino"));
    long changed = ((FileTime) requireNonNull(status.get("ctime"))).to(TimeUnit.NANOSECONDS);
    String stamp = status.get("size") + " " + changed + " ";
    String remembered = Files.isReadable(note) ? new String(Files.readAllBytes(note), UTF_8) : "";
    if (remembered.startsWith(stamp) && remembered.length() == stamp.length() + 64) {
      return remembered.substring(stamp.length());
    }
    String digest = compute(file);
    try {
      Folders.write(note, stamp + digest);
    } catch (IOException e) {
      // A cache that cannot be written only costs time.
    }
    return digest;
  }

  static String compute(Path file) throws IOException {
    return MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString();
  }
}
