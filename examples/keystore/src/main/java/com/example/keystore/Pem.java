package com.example.keystore;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;

/** The text form of keys and certificates. */
final class Pem {
  private Pem() {}

  /** Without the byte-order mark and the indentation that editors and templates add. */
  static String clean(String text) {
    return text.replace("\uFEFF", "").lines().map(String::strip).collect(joining("\n"));
  }

  static String write(Object object) {
    StringWriter text = new StringWriter();
    try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
      writer.writeObject(object);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return text.toString();
  }
}
