package dev.tenon.client.internal.ssh;

import java.security.PublicKey;
import java.util.Comparator;
import java.util.List;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.signature.Signature;

/**
 * Decides whether a host is the one that was meant.
 *
 * @param keys its own, or those of authorities that sign its certificate; none to accept any host
 */
record HostTrust(List<PublicKey> keys) {
  /** The library shows a certificate here only if its signature, dates and names are sound. */
  boolean accepts(PublicKey shown) {
    return keys.isEmpty()
        || (shown instanceof OpenSshCertificate certificate
            ? knows(certificate.getCaPubKey()) || knows(certificate.getCertPubKey())
            : knows(shown));
  }

  private boolean knows(PublicKey shown) {
    return keys.stream().anyMatch(key -> KeyUtils.compareKeys(key, shown));
  }

  /** A host has keys of several types, and shows the first that we ask for. */
  List<NamedFactory<Signature>> signatures(boolean certificatesFirst) {
    return ClientBuilder.setUpDefaultSignatureFactories(true).stream()
        .sorted(
            Comparator.comparing(
                    (NamedFactory<Signature> one) ->
                        one.getName().contains("-cert-") != certificatesFirst)
                .thenComparing(one -> !suitsAKey(one.getName())))
        .toList();
  }

  private boolean suitsAKey(String algorithm) {
    String type = KeyUtils.getCanonicalKeyType(algorithm.replace("-cert-v01@openssh.com", ""));
    return keys.stream().anyMatch(key -> KeyUtils.getKeyType(key).equals(type));
  }
}
