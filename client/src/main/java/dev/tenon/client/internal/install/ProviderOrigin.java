package dev.tenon.client.internal.install;

import dev.tenon.client.internal.address.ProviderSource;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.Set;

/** A place that providers are installed from: a registry or a mirror. */
interface ProviderOrigin {
  /** Empty if it does not have the provider. */
  Set<String> versions(ProviderSource source) throws IOException;

  /** Empty if it does not have this version for this platform. */
  Optional<Offer> offer(ProviderSource source, String version, String platform) throws IOException;

  /** How messages name it. */
  String describe(ProviderSource source);

  /**
   * A package, and what its origin promises about it.
   *
   * @param location an {@code http}, {@code https} or {@code file} URL of a zip, or of a folder
   * @param expected hashes of which the package must have one, unless there are none
   * @param published the hashes of this version on every platform, if they are vouched for
   * @param assurance what the promise rests on, for users
   */
  record Offer(URI location, Set<String> expected, Set<String> published, String assurance) {
    static Offer unauthenticated(URI location) {
      return new Offer(location, Set.of(), Set.of(), "unauthenticated");
    }
  }
}
