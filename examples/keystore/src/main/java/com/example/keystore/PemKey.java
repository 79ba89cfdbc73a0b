package com.example.keystore;

import dev.tenon.sdk.ProviderException;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.security.InvalidKeyException;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.EdECPrivateKey;
import java.security.interfaces.RSAPrivateKey;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.util.io.pem.PemObject;
import org.jspecify.annotations.Nullable;

/** A private key. Two are equal if they are the same key, in PKCS#1, SEC 1 or PKCS#8. */
record PemKey(PrivateKey key) {
  static PemKey parse(String text) {
    JcaPEMKeyConverter converter =
        new JcaPEMKeyConverter().setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC");
    try (PEMParser parser = new PEMParser(new StringReader(Pem.clean(text)))) {
      for (Object found = parser.readObject(); found != null; found = parser.readObject()) {
        if (found instanceof PEMKeyPair pair) {
          return new PemKey(converter.getPrivateKey(pair.getPrivateKeyInfo()));
        }
        if (found instanceof PrivateKeyInfo info) {
          return new PemKey(converter.getPrivateKey(info));
        }
      }
      throw new IOException("there is none");
    } catch (IOException | IllegalStateException malformed) {
      throw new IllegalArgumentException(
          "expected an unencrypted private key in PEM form", malformed);
    }
  }

  String pem() {
    return Pem.write(new PemObject("PRIVATE KEY", key.getEncoded()));
  }

  /** Whether the certificate's public key verifies what this key signs. */
  boolean fits(X509Certificate certificate) {
    String algorithm = key.getAlgorithm().equals("EC") ? "ECDSA" : key.getAlgorithm();
    try {
      Signature signature =
          Signature.getInstance(
              key instanceof EdECPrivateKey ? algorithm : "SHA256with" + algorithm);
      signature.initSign(key);
      signature.update(certificate.getSignature());
      byte[] signed = signature.sign();
      signature.initVerify(certificate.getPublicKey());
      signature.update(certificate.getSignature());
      return signature.verify(signed);
    } catch (InvalidKeyException | SignatureException anotherKind) {
      return false;
    } catch (NoSuchAlgorithmException unsupported) {
      throw new ProviderException(
          "Unsupported key", "Keys must be RSA, EC or EdDSA, not " + algorithm + ".");
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PemKey that && secret().equals(that.secret());
  }

  @Override
  public int hashCode() {
    return secret().hashCode();
  }

  private BigInteger secret() {
    if (key instanceof EdECPrivateKey edwards) {
      return new BigInteger(edwards.getBytes().orElseThrow());
    }
    if (key instanceof ECPrivateKey elliptic) {
      return elliptic.getS();
    }
    return key instanceof RSAPrivateKey rsa ? rsa.getModulus() : new BigInteger(key.getEncoded());
  }
}
