package com.example.keystore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One or more certificates. Two chains are equal whatever the layout of their text. */
record PemChain(List<X509Certificate> certificates) {
  static PemChain parse(String text) {
    try {
      Collection<? extends Certificate> found =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(Pem.clean(text).getBytes(UTF_8)));
      if (found.isEmpty()) {
        throw new CertificateException("there is none");
      }
      return of(found.toArray(Certificate[]::new));
    } catch (CertificateException malformed) {
      throw new IllegalArgumentException("expected certificates in PEM form", malformed);
    }
  }

  static PemChain of(Certificate... certificates) {
    return new PemChain(Stream.of(certificates).map(X509Certificate.class::cast).toList());
  }

  String pem() {
    return certificates.stream().map(Pem::write).collect(joining());
  }

  X509Certificate first() {
    return certificates.get(0);
  }

  Instant expiry() {
    return first().getNotAfter().toInstant();
  }

  boolean isInOrder() {
    return IntStream.range(1, certificates.size())
        .allMatch(
            i ->
                certificates
                    .get(i - 1)
                    .getIssuerX500Principal()
                    .equals(certificates.get(i).getSubjectX500Principal()));
  }

  boolean startsWith(PemChain other) {
    return Collections.indexOfSubList(certificates, other.certificates) == 0;
  }
}
