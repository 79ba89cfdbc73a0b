package com.example.keystore;

import dev.tenon.sdk.AllowNoStore;
import dev.tenon.sdk.Block;
import dev.tenon.sdk.ChangesOnUpdate;
import dev.tenon.sdk.Check;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Default;
import dev.tenon.sdk.Description;
import dev.tenon.sdk.Identity;
import dev.tenon.sdk.Key;
import dev.tenon.sdk.Matches;
import dev.tenon.sdk.ProviderException;
import dev.tenon.sdk.RequiresReplace;
import dev.tenon.sdk.Sensitive;
import dev.tenon.sdk.Size;
import dev.tenon.sdk.Validator;
import java.security.KeyStore;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

@Description(
    "A keystore file with exactly these entries. One that has only trusted certificates is a"
        + " truststore.")
@Check(Keystore.DistinctAliases.class)
record Keystore(
    @Description("The file. Missing folders are made.") @Identity @RequiresReplace @Size(min = 1)
        String path,
    @Default("pkcs12") Format format,
    @Description("Protects the file and its keys. By default, the provider's.")
        @Size(min = 6)
        @Matches("[ -~]*")
        Optional<Sensitive<String>> password,
    @Description("Who may read the file, in octal.") @Default("0600") @Matches("0[67][0-7]{2}")
        String filePermission,
    @Description("A private key with its certificate.") @Block Set<KeyEntry> privateKey,
    @Description("A certificate to trust.") @Block Set<TrustedEntry> trustedCertificate,
    @Description("The file's SHA-256, in hex, to trigger a restart.")
        @ChangesOnUpdate({"format", "password", "privateKey", "trustedCertificate"})
        Computed<String> sha256) {

  enum Format {
    PKCS12,
    JKS;

    static Format of(KeyStore store) {
      return switch (store.getType().toUpperCase(Locale.ROOT)) {
        case "PKCS12" -> PKCS12;
        case "JKS" -> JKS;
        default ->
            throw new ProviderException(
                "Unsupported format",
                "The file is in the format " + store.getType() + ". Convert it with keytool.");
      };
    }
  }

  @Check(KeyFitsCertificate.class)
  record KeyEntry(
      @Key @Check(LowerCase.class) String alias,
      @Description("An unencrypted RSA, EC or EdDSA key.") @AllowNoStore
          Sensitive<PemKey> privateKeyPem,
      @Description("The key's certificate, and then those of its issuers.")
          PemChain certificateChainPem,
      @Description("When the key's certificate expires.") @ChangesOnUpdate("certificateChainPem")
          Computed<Instant> notAfter) {}

  record TrustedEntry(
      @Key @Check(LowerCase.class) String alias,
      @Description("One certificate.") @Check(OneCertificate.class) PemChain certificatePem,
      @Description("When it expires.") @ChangesOnUpdate Computed<Instant> notAfter) {}

  static final class LowerCase implements Validator<String> {
    @Override
    public void validate(String alias, Findings findings) {
      if (alias.isEmpty() || !alias.equals(alias.toLowerCase(Locale.ROOT))) {
        findings.error("must be a name in lower case, as Java stores it");
      }
    }
  }

  static final class OneCertificate implements Validator<PemChain> {
    @Override
    public void validate(PemChain chain, Findings findings) {
      if (chain.certificates().size() > 1) {
        findings.error("must be one certificate: give each its own block");
      }
    }
  }

  static final class KeyFitsCertificate implements Validator<KeyEntry> {
    @Override
    public void validate(KeyEntry entry, Findings findings) {
      if (!entry.privateKeyPem().reveal().fits(entry.certificateChainPem().first())) {
        findings.error("has a key that does not belong to its first certificate");
      }
      if (!entry.certificateChainPem().isInOrder()) {
        findings.error("has a certificate that is not followed by its issuer's");
      }
    }
  }

  static final class DistinctAliases implements Validator<Keystore> {
    @Override
    public void validate(Keystore keystore, Findings findings) {
      Set<String> keys =
          keystore.privateKey().stream().map(KeyEntry::alias).collect(Collectors.toSet());
      for (TrustedEntry entry : keystore.trustedCertificate()) {
        if (keys.contains(entry.alias())) {
          findings.error(
              "gives the alias \"" + entry.alias() + "\" to both a key and a certificate");
        }
      }
    }
  }
}
