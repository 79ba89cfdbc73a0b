package com.example.keystore;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.UnrecoverableKeyException;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A keystore on disk. */
record StoreFile(Path path) {
  private static final int OWNER_READ = 0400;

  /** Thrown for a file that is damaged, or has another password. */
  static final class Unreadable extends Exception {
    private static final long serialVersionUID = 1L;

    Unreadable(Path path, Exception cause) {
      super(
          cause.getCause() instanceof UnrecoverableKeyException
              ? "The password does not open " + path + "."
              : path + " is not a keystore, or is damaged.",
          cause);
    }
  }

  static StoreFile at(String path) {
    return new StoreFile(Path.of(path));
  }

  boolean exists() {
    return Files.exists(path);
  }

  KeyStore load(char[] password) throws IOException, Unreadable {
    if (!Files.isReadable(path) || !Files.isRegularFile(path)) {
      throw new IOException(path + " is not a file that can be read");
    }
    try {
      return KeyStore.getInstance(path.toFile(), password);
    } catch (IOException | GeneralSecurityException failure) {
      throw new Unreadable(path, failure);
    }
  }

  /** A reader sees the old file or the new one, and nobody else can read the draft. */
  void save(KeyStore store, char[] password) throws IOException, GeneralSecurityException {
    Path target = exists() ? path.toRealPath() : path.toAbsolutePath();
    Path draft =
        Files.createTempFile(Files.createDirectories(target.getParent()), ".keystore", ".tmp");
    try {
      try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.SYNC)) {
        store.store(out, password);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  void delete() throws IOException {
    Files.deleteIfExists(path);
  }

  String permission() throws IOException {
    int mode = Files.getPosixFilePermissions(path).stream().mapToInt(StoreFile::bit).sum();
    return "%04o".formatted(mode);
  }

  void setPermission(String octal) throws IOException {
    int mode = Integer.parseInt(octal, 8);
    Files.setPosixFilePermissions(
        path,
        Stream.of(PosixFilePermission.values())
            .filter(it -> (mode & bit(it)) != 0)
            .collect(Collectors.toSet()));
  }

  String sha256() throws IOException, NoSuchAlgorithmException {
    return HexFormat.of()
        .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(path)));
  }

  private static int bit(PosixFilePermission permission) {
    return OWNER_READ >> permission.ordinal();
  }
}
