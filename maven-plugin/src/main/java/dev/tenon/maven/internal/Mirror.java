package dev.tenon.maven.internal;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/**
 * A folder that is at once a file-system mirror, the root of a network mirror, and the files of a
 * registry's release. Other versions and platforms that it already holds stay listed.
 */
final class Mirror {
  private static final String MANIFEST =
      "{\"version\": 1, \"metadata\": {\"protocol_versions\": [\"6.0\"]}}\n";

  private final ObjectMapper json = new ObjectMapper();
  private final Path folder;
  private final Shipment shipment;

  Mirror(Path root, Shipment shipment) {
    this.folder = shipment.folderIn(root);
    this.shipment = shipment;
  }

  /** Adds the provider in {@code image}, and returns its zip. */
  Path publish(Path image) throws IOException {
    Path zip =
        Files.createDirectories(folder).resolve(shipment.prefix() + shipment.platform() + ".zip");
    pack(image, zip);
    Path manifest =
        Files.writeString(folder.resolve(shipment.prefix() + "manifest.json"), MANIFEST);
    List<Path> zips = filesLike(Pattern.quote(shipment.prefix()) + ".*\\.zip");
    StringBuilder sums = new StringBuilder();
    for (Path file : Stream.concat(zips.stream(), Stream.of(manifest)).toList()) {
      sums.append(sha256(file)).append("  ").append(file.getFileName()).append('\n');
    }
    Files.writeString(folder.resolve(shipment.prefix() + "SHA256SUMS"), sums);
    listPlatforms(zips);
    listVersions();
    return zip;
  }

  /** Links are stored as the files that they name, since hosts do not unpack links. */
  private static void pack(Path image, Path zip) throws IOException {
    try (Stream<Path> files = Files.walk(image);
        ZipArchiveOutputStream out = new ZipArchiveOutputStream(zip)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        ZipArchiveEntry entry = new ZipArchiveEntry(image.relativize(file).toString());
        entry.setUnixMode(UnixStat.FILE_FLAG | (Files.isExecutable(file) ? 0755 : 0644));
        out.putArchiveEntry(entry);
        Files.copy(file, out);
        out.closeArchiveEntry();
      }
    }
  }

  private void listPlatforms(List<Path> zips) throws IOException {
    ObjectNode listing = json.createObjectNode();
    ObjectNode archives = listing.putObject("archives");
    for (Path zip : zips) {
      archives
          .putObject(MoreFiles.getNameWithoutExtension(zip).substring(shipment.prefix().length()))
          .put("url", zip.getFileName().toString())
          .putArray("hashes")
          .add("zh:" + sha256(zip));
    }
    write(shipment.version() + ".json", listing);
  }

  private void listVersions() throws IOException {
    ObjectNode index = json.createObjectNode();
    ObjectNode versions = index.putObject("versions");
    for (Path listing : filesLike("\\d.*\\.json")) {
      versions.putObject(MoreFiles.getNameWithoutExtension(listing));
    }
    write("index.json", index);
  }

  private void write(String name, ObjectNode document) throws IOException {
    Files.writeString(folder.resolve(name), document.toPrettyString() + "\n");
  }

  private List<Path> filesLike(String pattern) throws IOException {
    return MoreFiles.listFiles(folder).stream()
        .filter(file -> file.getFileName().toString().matches(pattern))
        .sorted()
        .toList();
  }

  private static String sha256(Path file) throws IOException {
    return MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString();
  }
}
