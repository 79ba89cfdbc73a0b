package dev.tenon.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The most that a core, and the largest of its providers, have held. Linux keeps these figures. */
record Peaks(long coreMebibytes, long providerMebibytes, long coreThreads) {
  static final Peaks NONE = new Peaks(0, 0, 0);

  private static final Pattern RESIDENT_KIBIBYTES = Pattern.compile("VmHWM:\\s+(\\d+)");
  private static final Pattern THREADS = Pattern.compile("Threads:\\s+(\\d+)");

  static Peaks of(ProcessHandle core) {
    return new Peaks(
        read(core, RESIDENT_KIBIBYTES) / 1024,
        core.children().mapToLong(child -> read(child, RESIDENT_KIBIBYTES)).max().orElse(0) / 1024,
        read(core, THREADS));
  }

  Peaks max(Peaks other) {
    return new Peaks(
        Math.max(coreMebibytes, other.coreMebibytes),
        Math.max(providerMebibytes, other.providerMebibytes),
        Math.max(coreThreads, other.coreThreads));
  }

  long mebibytes() {
    return coreMebibytes + providerMebibytes;
  }

  private static long read(ProcessHandle process, Pattern field) {
    try {
      Matcher found = field.matcher(Files.readString(Path.of("/proc/" + process.pid(), "status")));
      return found.find() ? Long.parseLong(found.group(1)) : 0;
    } catch (IOException ended) {
      return 0;
    }
  }
}
