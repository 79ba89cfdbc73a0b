package dev.tenon.client.internal.functions;

import dev.tenon.client.internal.workdir.FileStamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what one function made of files in one walk, for as long as they do not change. Without
 * it, each instance of a block would read, hash or parse the same file again.
 */
final class FileMemo<T> {
  /** A file of /proc or /sys claims to be no larger, and changes without a new stamp. */
  private static final long SMALL_FILE_BYTES = 4096;

  private static final long MOST_HELD_BYTES = 16 << 20;

  interface Work<T> {
    /** Gives {@code sources} each file or directory that it depends on, before it reads that. */
    T run(Consumer<Path> sources) throws IOException;
  }

  private record Entry<T>(Map<Path, FileStamp> stamps, T result) {}

  private final Map<List<Object>, Entry<T>> entries = new HashMap<>();
  private final ToLongFunction<T> bytesOf;
  private long heldBytes;

  FileMemo(ToLongFunction<T> bytesOf) {
    this.bytesOf = bytesOf;
  }

  /** {@code question} holds all that the work depends on, besides its sources. */
  T of(List<Object> question, Work<T> work) throws IOException {
    Entry<T> last = recall(question);
    if (last != null && isCurrent(last)) {
      return last.result();
    }
    Sources sources = new Sources();
    T result = work.run(sources);
    if (sources.areReliable) {
      remember(question, new Entry<>(sources.stamps, result));
    }
    return result;
  }

  private static boolean isCurrent(Entry<?> entry) {
    return entry.stamps().entrySet().stream()
        .allMatch(source -> source.getValue().equals(stampOf(source.getKey())));
  }

  private static @Nullable FileStamp stampOf(Path source) {
    try {
      return FileStamp.of(source);
    } catch (IOException forTheWorkToReport) {
      return null;
    }
  }

  private synchronized @Nullable Entry<T> recall(List<Object> question) {
    return entries.get(question);
  }

  private synchronized void remember(List<Object> question, Entry<T> entry) {
    if (heldBytes > MOST_HELD_BYTES) {
      entries.clear();
      heldBytes = 0;
    }
    entries.put(question, entry);
    heldBytes += bytesOf.applyAsLong(entry.result());
  }

  private static final class Sources implements Consumer<Path> {
    private final Map<Path, FileStamp> stamps = new HashMap<>();
    private boolean areReliable = true;

    @Override
    public void accept(Path source) {
      FileStamp stamp = stampOf(source);
      if (stamp != null
          && stamp.isSettled()
          && stamp.size() > (Files.isDirectory(source) ? 0 : SMALL_FILE_BYTES)) {
        stamps.putIfAbsent(source, stamp);
      } else {
        areReliable = false;
      }
    }
  }
}
