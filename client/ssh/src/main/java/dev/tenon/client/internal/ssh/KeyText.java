package dev.tenon.client.internal.ssh;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.apache.sshd.common.util.security.SecurityUtils;

/** Reads keys. No message quotes the text, or what the library says of it. */
final class KeyText {
  private KeyText() {}

  /** In the form of OpenSSH, PKCS #1, PKCS #8 or SEC 1. */
  static KeyPair privateKey(String argument, String text) throws IOException {
    String clean = String.join("\n", lines(text));
    if (!clean.contains("PRIVATE KEY-----")) {
      throw SshSettings.invalid(
          argument,
          "must be the text of a private key, such as file() gives, and not a file's name or a public key");
    }
    AtomicBoolean isEncrypted = new AtomicBoolean(clean.contains("BEGIN ENCRYPTED"));
    FilePasswordProvider noPassphrase =
        (session, resource, attempt) -> {
          isEncrypted.set(true);
          return null;
        };
    try {
      return SecurityUtils.getKeyPairResourceParser()
          .loadKeyPairs(null, NamedResource.ofName(argument), noPassphrase, clean)
          .iterator()
          .next();
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      throw SshSettings.invalid(
          argument,
          isEncrypted.get()
              ? "has a passphrase. Decrypt it, or add it to an SSH agent"
              : "is damaged, or is not an RSA, ECDSA or Ed25519 key");
    }
  }

  /** One on each line, as in a ".pub" file. */
  static List<PublicKey> publicKeys(String argument, String text) throws IOException {
    List<PublicKey> keys = new ArrayList<>();
    try {
      for (String line : lines(text)) {
        if (!line.isEmpty() && !line.startsWith("#")) {
          keys.add(
              PublicKeyEntry.parsePublicKeyEntry(line)
                  .resolvePublicKey(null, Map.of(), PublicKeyEntryResolver.FAILING));
        }
      }
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      keys.clear();
    }
    if (keys.isEmpty()) {
      throw SshSettings.invalid(
          argument, "must be the text of a \".pub\" file, such as \"ssh-ed25519 AAAA...\"");
    }
    return keys;
  }

  /** The key, to be shown to a host with its certificate. */
  static KeyPair certified(KeyPair key, String argument, String text) throws IOException {
    if (!(publicKeys(argument, text).get(0) instanceof OpenSshCertificate certificate)) {
      throw SshSettings.invalid(argument, "is a public key, and not a certificate");
    }
    if (!KeyUtils.compareKeys(certificate.getCertPubKey(), key.getPublic())) {
      throw SshSettings.invalid(argument, "is not that of the private key");
    }
    return new KeyPair(certificate, key.getPrivate());
  }

  private static List<String> lines(String text) {
    return text.replace("\uFEFF", "").lines().map(String::strip).toList();
  }
}
