package dev.tenon.client.internal.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/**
 * Archives for tests, each from names and contents in turn. A content that starts with "-> " makes
 * a link.
 */
final class Packages {
  private Packages() {}

  static byte[] zip(String... entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
      for (int i = 0; i < entries.length; i += 2) {
        ZipArchiveEntry entry = new ZipArchiveEntry(entries[i]);
        entry.setTime(0);
        entry.setUnixMode(entries[i + 1].startsWith("-> ") ? 0120777 : 0100755);
        zip.putArchiveEntry(entry);
        zip.write(entries[i + 1].replaceFirst("^-> ", "").getBytes(UTF_8));
        zip.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  static byte[] tarGz(String... entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
      for (int i = 0; i < entries.length; i += 2) {
        boolean isLink = entries[i + 1].startsWith("-> ");
        byte[] content = isLink ? new byte[0] : entries[i + 1].getBytes(UTF_8);
        TarArchiveEntry entry =
            new TarArchiveEntry(
                entries[i], isLink ? TarConstants.LF_SYMLINK : TarConstants.LF_NORMAL, true);
        entry.setLinkName(isLink ? entries[i + 1].substring(3) : "");
        entry.setSize(content.length);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  /** A package of the provider "demo", which is never run. */
  static byte[] provider(String version, String platform) throws IOException {
    return zip("terraform-provider-demo_v" + version, version + platform, "lib/notes.txt", "notes");
  }

  static String sha256(byte[] bytes) {
    return Hashing.sha256().hashBytes(bytes).toString();
  }
}
