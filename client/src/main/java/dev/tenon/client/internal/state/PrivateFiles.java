package dev.tenon.client.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Writes files that only their owner can read, and that survive a crash whole or not at all. */
public final class PrivateFiles {
  static final Set<PosixFilePermission> OWNER_ONLY =
      Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE);

  private static final String TEMPORARY = ".tmp-";
  private static final int MOST_LINKS = 40;

  /** A channel copies all that it is given to native memory. */
  private static final int CHUNK_BYTES = 1 << 20;

  private PrivateFiles() {}

  /** Replaces the file, or what it links to, in one step. */
  public static void replace(Path path, byte[] content) throws IOException {
    Path file = followLinks(path);
    Files.createDirectories(file.getParent());
    Path temporary = temporaryBeside(file);
    try {
      try (FileChannel channel = create(temporary)) {
        writeAt(channel, 0, content);
        channel.force(false);
      }
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
      syncFolderOf(file);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  /** Writes in place. Only a file that is new is made private. */
  public static Writer newWriter(Path file) throws IOException {
    Set<StandardOpenOption> options =
        Set.of(StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, WRITE);
    return Channels.newWriter(
        Files.newByteChannel(file, options, PosixFilePermissions.asFileAttribute(OWNER_ONLY)),
        UTF_8);
  }

  static FileChannel create(Path file) throws IOException {
    Set<StandardOpenOption> options = Set.of(CREATE_NEW, READ, WRITE);
    return isOnDisk(file)
        ? FileChannel.open(file, options, PosixFilePermissions.asFileAttribute(OWNER_ONLY))
        : FileChannel.open(file, options);
  }

  /** A file system in memory has no other users, and nothing to sync. */
  private static boolean isOnDisk(Path file) {
    return file.getFileSystem().equals(FileSystems.getDefault());
  }

  static void writeAt(FileChannel channel, long position, byte[] content) throws IOException {
    for (int done = 0; done < content.length; ) {
      int length = Math.min(CHUNK_BYTES, content.length - done);
      done += channel.write(ByteBuffer.wrap(content, done, length), position + done);
    }
  }

  static byte[] readAll(FileChannel channel) throws IOException {
    byte[] content = new byte[Math.toIntExact(channel.size())];
    for (int done = 0; done < content.length; ) {
      int length = Math.min(CHUNK_BYTES, content.length - done);
      int read = channel.read(ByteBuffer.wrap(content, done, length), done);
      if (read < 0) {
        return Arrays.copyOf(content, done);
      }
      done += read;
    }
    return content;
  }

  /** A new name is durable only once its folder is. */
  static void syncFolderOf(Path file) throws IOException {
    if (!isOnDisk(file)) {
      return;
    }
    try (FileChannel folder = FileChannel.open(file.toAbsolutePath().getParent(), READ)) {
      folder.force(true);
    }
  }

  static Path temporaryBeside(Path file) {
    return withSuffix(file, TEMPORARY + Long.toHexString(System.nanoTime()));
  }

  /** Removes what killed runs left of this file and its backups. Only for the lock's holder. */
  static void removeTemporariesOf(Path file) throws IOException {
    for (Path sibling : relativesOf(file)) {
      String suffix = sibling.toString().substring(file.toString().length());
      if (suffix.contains(TEMPORARY) && suffix.matches("((\\.\\d+)?\\.backup)?\\.tmp-[0-9a-f]+")) {
        Files.deleteIfExists(sibling);
      }
    }
  }

  /** The files whose names are this one's with a suffix, such as {@code .backup}. */
  static List<Path> relativesOf(Path file) throws IOException {
    List<Path> found = new ArrayList<>();
    try (DirectoryStream<Path> siblings = Files.newDirectoryStream(file.getParent())) {
      for (Path sibling : siblings) {
        if (sibling.toString().startsWith(file + ".")) {
          found.add(sibling);
        }
      }
    } catch (NoSuchFileException e) {
      return List.of();
    }
    return found;
  }

  static Path withSuffix(Path file, String suffix) {
    return file.resolveSibling(file.getFileName() + suffix);
  }

  /** The first of {@code stem + end}, {@code stem-2 + end} and so on that is not taken. */
  public static Path unusedName(Path stem, String end) {
    Path name = withSuffix(stem, end);
    for (int number = 2; Files.exists(name, LinkOption.NOFOLLOW_LINKS); number++) {
      name = withSuffix(stem, "-" + number + end);
    }
    return name;
  }

  /** The file that a path stands for, whether or not that exists yet. */
  static Path followLinks(Path path) throws IOException {
    Path file = path.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(file); links++) {
      if (links == MOST_LINKS) {
        throw new FileSystemException(path + ": too many symbolic links");
      }
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    Path folder = file.getParent();
    return folder != null && Files.exists(folder)
        ? folder.toRealPath().resolve(file.getFileName())
        : file;
  }
}
