package dev.tenon.client.internal.workdir;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** The SHA-256 of files. That of a large file is remembered under its {@link FileStamp}. */
public record FileDigests(Path memory) {
  private static final long WORTH_REMEMBERING_BYTES = 1 << 18;
  private static final int DIGEST_CHARS = 64;

  public static FileDigests of(Workplace place) {
    return new FileDigests(place.userFolder("XDG_CACHE_HOME", ".cache").resolve("tenon/digests"));
  }

  /** In hexadecimal. */
  public String sha256(Path file) throws IOException {
    if (Files.size(file) < WORTH_REMEMBERING_BYTES) {
      return Sha256.of(file);
    }
    FileStamp status = FileStamp.of(file);
    Path note = memory.resolve(status.inode());
    Instant changed = status.changed();
    String stamp = status.size() + " " + changed.getEpochSecond() + "." + changed.getNano() + " ";
    String remembered = Files.isReadable(note) ? new String(Files.readAllBytes(note), UTF_8) : "";
    if (remembered.startsWith(stamp) && remembered.length() == stamp.length() + DIGEST_CHARS) {
      return remembered.substring(stamp.length());
    }
    boolean isSettled = awaitSettled(status);
    String digest = Sha256.of(file);
    try {
      if (isSettled) {
        Folders.write(note, stamp + digest);
      }
    } catch (IOException e) {
      // A cache that cannot be written only costs time.
    }
    return digest;
  }

  /** Waits only for a fine clock. */
  private static boolean awaitSettled(FileStamp stamp) {
    Duration left = stamp.untilSettled();
    if (left.compareTo(FileStamp.FINE_TICK) > 0) {
      return false;
    }
    Uninterruptibles.sleepUninterruptibly(left);
    return true;
  }
}
