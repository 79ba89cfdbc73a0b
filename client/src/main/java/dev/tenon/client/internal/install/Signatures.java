package dev.tenon.client.internal.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPObjectFactory;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.bouncycastle.openpgp.PGPPublicKeyRing;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.PGPUtil;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;
import org.bouncycastle.openpgp.bc.BcPGPPublicKeyRingCollection;
import org.bouncycastle.openpgp.operator.bc.BcPGPContentVerifierBuilderProvider;

/** Checks detached OpenPGP signatures. Nothing else touches BouncyCastle, which is slow to load. */
final class Signatures {
  private Signatures() {}

  /** The key that made a good signature. */
  record Signer(String keyId, boolean expired) {}

  static Signer verify(byte[] document, byte[] signature, List<String> armouredKeys)
      throws IOException {
    try {
      for (PGPSignature candidate : signatures(signature)) {
        for (String armoured : armouredKeys) {
          PGPPublicKeyRing ring =
              new BcPGPPublicKeyRingCollection(decode(armoured.getBytes(UTF_8)))
                  .getPublicKeyRing(candidate.getKeyID());
          if (ring != null && isGood(candidate, ring, document)) {
            PGPPublicKey primary = ring.getPublicKey();
            return new Signer(
                HexFormat.of().withUpperCase().toHexDigits(primary.getKeyID()),
                hasExpired(primary) || hasExpired(ring.getPublicKey(candidate.getKeyID())));
          }
        }
      }
    } catch (PGPException | IOException | IllegalArgumentException e) {
      throw new IOException("its signature or signing key cannot be read: " + e.getMessage(), e);
    }
    throw new IOException(
        "the signature of its checksums is not from a key that the registry lists");
  }

  private static Iterable<PGPSignature> signatures(byte[] signature) throws IOException {
    PGPObjectFactory packets = new BcPGPObjectFactory(decode(signature));
    return packets.nextObject() instanceof PGPSignatureList list ? list : List.of();
  }

  private static boolean isGood(PGPSignature signature, PGPPublicKeyRing ring, byte[] document)
      throws PGPException {
    PGPPublicKey key = ring.getPublicKey(signature.getKeyID());
    int type = signature.getSignatureType();
    if (key.hasRevocation()
        || ring.getPublicKey().hasRevocation()
        || (type != PGPSignature.BINARY_DOCUMENT && type != PGPSignature.CANONICAL_TEXT_DOCUMENT)) {
      return false;
    }
    signature.init(new BcPGPContentVerifierBuilderProvider(), key);
    signature.update(document);
    return signature.verify();
  }

  private static boolean hasExpired(PGPPublicKey key) {
    long seconds = key.getValidSeconds();
    return seconds > 0
        && key.getCreationTime().toInstant().plusSeconds(seconds).isBefore(Instant.now());
  }

  private static InputStream decode(byte[] bytes) throws IOException {
    return PGPUtil.getDecoderStream(new ByteArrayInputStream(bytes));
  }
}
