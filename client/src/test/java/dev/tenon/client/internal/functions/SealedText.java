package dev.tenon.client.internal.functions;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import javax.crypto.Cipher;

/** A text that was encrypted with a new RSA key, in Base64. */
record SealedText(String ciphertext, KeyPair keys) {
  static SealedText of(String text) throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(1024);
    KeyPair keys = generator.generateKeyPair();
    Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding");
    cipher.init(Cipher.ENCRYPT_MODE, keys.getPublic());
    byte[] sealed = cipher.doFinal(text.getBytes(StandardCharsets.UTF_8));
    return new SealedText(Base64.getEncoder().encodeToString(sealed), keys);
  }

  static String pem(String kind, byte[] content) {
    String body = Base64.getMimeEncoder().encodeToString(content);
    return "-----BEGIN " + kind + "-----\n" + body + "\n-----END " + kind + "-----\n";
  }

  String pkcs8() {
    return pem("PRIVATE KEY", keys.getPrivate().getEncoded());
  }
}
