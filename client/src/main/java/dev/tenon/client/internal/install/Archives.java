package dev.tenon.client.internal.install;

import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteStreams;
import dev.tenon.proto.internal.text.Quoting;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/** Unpacks an archive into a new folder, and refuses one that would reach outside it. */
final class Archives {
  static final long MOST_BYTES = 8L << 30;
  static final List<String> FORMATS =
      List.of("zip", "tar.gz", "tgz", "tar.bz2", "tar.tbz2", "tbz2", "tar.xz", "txz", "tar");

  private static final int MOST_ENTRIES = 200_000;
  private static final int OWNER_EXECUTE = 0100;

  private final Path root;
  private final Map<Path, String> links = new LinkedHashMap<>();
  private final List<String> folders = new ArrayList<>();
  private long bytes;
  private int entries;

  private Archives(Path root) {
    this.root = root;
  }

  /** Takes one of {@link #FORMATS}, and returns the names of a zip's entries for folders. */
  static List<String> unpack(Path archive, String format, Path into) throws IOException {
    Archives unpacker = new Archives(Files.createDirectories(into).toRealPath());
    if (format.equals("zip")) {
      unpacker.zip(archive);
    } else {
      try (InputStream file = new BufferedInputStream(Files.newInputStream(archive));
          TarArchiveInputStream tar = new TarArchiveInputStream(expand(file, format), "UTF-8")) {
        unpacker.tar(tar);
      }
    }
    unpacker.makeLinks();
    return unpacker.folders;
  }

  /** One of {@link #FORMATS}, going by the content. */
  static String formatOf(Path archive) throws IOException {
    byte[] head;
    try (InputStream file = Files.newInputStream(archive)) {
      head = file.readNBytes(512);
    }
    if (ZipArchiveInputStream.matches(head, head.length)) {
      return "zip";
    } else if (TarArchiveInputStream.matches(head, head.length)) {
      return "tar";
    } else if (GzipCompressorInputStream.matches(head, head.length)) {
      return "tar.gz";
    } else if (BZip2CompressorInputStream.matches(head, head.length)) {
      return "tar.bz2";
    } else if (XZCompressorInputStream.matches(head, head.length)) {
      return "tar.xz";
    }
    throw new IOException("it is neither a zip nor a tar archive");
  }

  private static InputStream expand(InputStream file, String format) throws IOException {
    if (format.endsWith("gz")) {
      return GzipCompressorInputStream.builder()
          .setInputStream(file)
          .setDecompressConcatenated(true)
          .get();
    }
    if (format.endsWith("bz2")) {
      return new BZip2CompressorInputStream(file, true);
    }
    return format.endsWith("xz") ? new XZCompressorInputStream(file) : file;
  }

  private void zip(Path archive) throws IOException {
    try (ZipFile zip = openZip(archive)) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        Path target = target(entry.getName());
        if (entry.isDirectory()) {
          Files.createDirectories(target);
          folders.add(entry.getName());
        } else if (entry.isUnixSymlink()) {
          links.put(target, zip.getUnixSymlink(entry));
        } else {
          try (InputStream content = zip.getInputStream(entry)) {
            write(target, content, entry.getUnixMode());
          }
        }
      }
    }
  }

  private static ZipFile openZip(Path archive) throws IOException {
    try {
      return ZipFile.builder().setPath(archive).get();
    } catch (IOException e) {
      throw new IOException("it is not a valid zip archive", e);
    }
  }

  private void tar(TarArchiveInputStream tar) throws IOException {
    for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      Path target = target(entry.getName());
      if (entry.isDirectory()) {
        Files.createDirectories(target);
      } else if (entry.isSymbolicLink()) {
        links.put(target, entry.getLinkName());
      } else if (entry.isLink()) {
        try (InputStream content = Files.newInputStream(target(entry.getLinkName()))) {
          write(target, content, entry.getMode());
        }
      } else {
        write(target, tar, entry.getMode());
      }
    }
  }

  private Path target(String name) throws IOException {
    if (++entries > MOST_ENTRIES) {
      throw new IOException("the archive has more than 200,000 entries");
    }
    if (name.startsWith("/") || List.of(name.split("[/\\\\]")).contains("..")) {
      throw escapes(name);
    }
    return root.resolve(name).normalize();
  }

  private void write(Path target, InputStream content, int mode) throws IOException {
    Files.createDirectories(target.getParent());
    try (OutputStream out = Files.newOutputStream(target)) {
      bytes += ByteStreams.copy(ByteStreams.limit(content, MOST_BYTES - bytes + 1), out);
    }
    if (bytes > MOST_BYTES) {
      throw new IOException("the archive unpacks to more than 8 GiB");
    }
    if ((mode & OWNER_EXECUTE) != 0) {
      makeExecutable(target);
    }
  }

  static void makeExecutable(Path file) throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  /** Links come last, and after all their folders, so that nothing is ever written through one. */
  private void makeLinks() throws IOException {
    for (Path link : links.keySet()) {
      Files.createDirectories(link.getParent());
    }
    for (Map.Entry<Path, String> link : links.entrySet()) {
      if (Files.exists(link.getKey(), LinkOption.NOFOLLOW_LINKS)) {
        throw escapes(root.relativize(link.getKey()).toString());
      }
      Files.createSymbolicLink(link.getKey(), Path.of(link.getValue()));
    }
    for (Map.Entry<Path, String> link : links.entrySet()) {
      // Where a link dangles, the part of its way that exists decides.
      Path end = link.getKey().resolveSibling(link.getValue());
      Path existing = end;
      while (!Files.exists(existing)) {
        existing = requireNonNull(existing.getParent());
      }
      if (!end.normalize().startsWith(root) || !existing.toRealPath().startsWith(root)) {
        throw escapes(root.relativize(link.getKey()).toString());
      }
    }
  }

  private static IOException escapes(String name) {
    return new IOException(
        "the archive's entry "
            + Quoting.quote(name)
            + " escapes the folder that it is unpacked in");
  }
}
