package dev.tenon.client.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A state file under the POSIX lock that OpenTofu takes, kept while the file is replaced.
 *
 * <p>That lock belongs to an inode, and an OpenTofu that waits for it keeps trying the inode that
 * it first opened. Once we let go, it would read and write a file that no longer has a name. So if
 * anyone is waiting, the new content is moved back into the old inode; and an inode that has lost
 * its name is spoiled before it is unlocked, so that a waiter we did not notice stops with an
 * error.
 */
final class LockedFile implements Closeable {
  private static final String SPOILED = "\nThis file was replaced. Run the command again.\n";

  private final Path file;
  private FileChannel current;
  private @Nullable FileChannel retired;
  private boolean retiredIsNameless;

  private LockedFile(Path file, FileChannel channel) {
    this.file = file;
    this.current = channel;
  }

  /** Null if another process holds the lock, or has just replaced or removed the file. */
  static @Nullable LockedFile tryLock(Path file) throws IOException {
    FileChannel channel = null;
    try {
      Object inode = inodeOf(file);
      channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
      if (channel.tryLock() == null || !Objects.equals(inode, inodeOf(file))) {
        return null;
      }
      LockedFile locked = new LockedFile(file, channel);
      channel = null;
      return locked;
    } catch (NoSuchFileException | java.nio.channels.OverlappingFileLockException e) {
      return null;
    } finally {
      if (channel != null) {
        channel.close();
      }
    }
  }

  private static Object inodeOf(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  /** Closing any other descriptor of the file would drop the lock, so all reads come here. */
  byte[] read() throws IOException {
    return PrivateFiles.readAll(current);
  }

  boolean isEmpty() throws IOException {
    return current.size() == 0;
  }

  /** The file's name holds the whole old or the whole new content at every moment. */
  void replace(byte[] content, BooleanSupplier someoneWaits) throws IOException {
    Path temporary = PrivateFiles.temporaryBeside(file);
    Path oldName = PrivateFiles.withSuffix(temporary, "0");
    FileChannel fresh = PrivateFiles.create(temporary);
    boolean movesBack = false;
    try {
      fresh.lock();
      PrivateFiles.writeAt(fresh, 0, content);
      fresh.force(false);
      boolean hasOneName = hasOneName();
      movesBack = someoneWaits.getAsBoolean() && link(oldName);
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
      FileChannel old = current;
      current = fresh;
      fresh = null;
      retire(old, hasOneName);
      PrivateFiles.syncFolderOf(file);
      if (movesBack) {
        moveBack(old, oldName, content);
      }
    } finally {
      if (fresh != null) {
        fresh.close();
        Files.deleteIfExists(temporary);
      }
      if (movesBack) {
        Files.deleteIfExists(oldName);
      }
    }
  }

  private boolean hasOneName() throws IOException {
    return (Integer) Files.getAttribute(file, "unix:nlink") == 1;
  }

  private boolean link(Path name) {
    try {
      Files.createLink(name, file);
      return true;
    } catch (IOException noHardLinks) {
      return false;
    }
  }

  private void moveBack(FileChannel old, Path oldName, byte[] content) throws IOException {
    try {
      Files.setPosixFilePermissions(oldName, PrivateFiles.OWNER_ONLY);
      PrivateFiles.writeAt(old, 0, content);
      old.truncate(content.length).force(true);
      Files.move(oldName, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      return; // The state is safe in the new inode, and the old one will be spoiled.
    }
    retired = current;
    retiredIsNameless = true;
    current = old;
    PrivateFiles.syncFolderOf(file);
  }

  private void retire(@Nullable FileChannel channel, boolean isNameless) {
    try (FileChannel earlier = retired) {
      if (earlier != null && retiredIsNameless) {
        spoil(earlier);
      }
    } catch (IOException e) {
      // The file has no name, so there is nothing left to protect or to report.
    }
    retired = channel;
    retiredIsNameless = isNameless;
  }

  /** Text after the end harms no reader that is midway; without room for that, the start goes. */
  private static void spoil(FileChannel channel) throws IOException {
    try {
      PrivateFiles.writeAt(channel, channel.size(), SPOILED.getBytes(UTF_8));
    } catch (IOException diskFull) {
      channel.truncate(1);
    }
  }

  void delete() throws IOException {
    Files.deleteIfExists(file);
    retire(current, true);
  }

  @Override
  public void close() throws IOException {
    retire(null, false);
    current.close();
  }
}
