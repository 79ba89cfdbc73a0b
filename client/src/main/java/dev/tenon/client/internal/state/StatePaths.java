package dev.tenon.client.internal.state;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The options {@code -state}, {@code -state-out} and {@code -backup}, as typed. Each is "" if it is
 * not given, and a backup of "-" means none.
 *
 * @param datesBackup whether the default name of the backup holds the time, so that it is kept
 */
public record StatePaths(String state, String stateOut, String backup, boolean datesBackup) {
  public static final StatePaths DEFAULT = new StatePaths("", "", "");

  public StatePaths(String state, String stateOut, String backup) {
    this(state, stateOut, backup, false);
  }

  @Nullable Path backupOf(Path file, Path directory) {
    if (!backup.isEmpty()) {
      return backup.equals("-") ? null : directory.resolve(backup);
    }
    if (!datesBackup) {
      return PrivateFiles.withSuffix(file, ".backup");
    }
    for (long second = Instant.now().getEpochSecond(); ; second++) {
      Path dated = PrivateFiles.withSuffix(file, "." + second + ".backup");
      if (!Files.exists(dated)) {
        return dated;
      }
    }
  }
}
