package dev.tenon.client.internal.workdir;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/**
 * Tells whether a file or directory has changed, without reading it.
 *
 * @param inode with its device
 * @param changed its time of last status change, which every write moves and no program can set
 *     back
 */
public record FileStamp(String inode, long size, Instant changed) {
  /** Two writes within one tick of a file system's clock leave the same time. */
  static final Duration FINE_TICK = Duration.ofMillis(20);

  private static final Duration COARSE_TICK = Duration.ofSeconds(2);

  /** That of the target, for a link. */
  public static FileStamp of(Path file) throws IOException {
    Map<String, Object> status = Files.readAttributes(file, "unix:dev,ino,size,ctime");
    return new FileStamp(
        status.get("dev") + "-" + status.get("ino"),
        (Long) requireNonNull(status.get("size")),
        ((FileTime) requireNonNull(status.get("ctime"))).toInstant());
  }

  /** Whether any write from now on will change the stamp. */
  public boolean isSettled() {
    return untilSettled().isNegative();
  }

  Duration untilSettled() {
    Duration tick =
        changed.equals(changed.truncatedTo(ChronoUnit.SECONDS)) ? COARSE_TICK : FINE_TICK;
    return Duration.between(Instant.now(), changed.plus(tick));
  }
}
