package dev.tenon.client.internal.install;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.net.Urls;
import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** A server of the provider network mirror protocol. One default host stands in for the other. */
record NetworkMirror(Web web, URI base, boolean trustsAllHashes) implements ProviderOrigin {
  static NetworkMirror at(Web web, String url) throws IOException {
    return at(web, url, false);
  }

  static NetworkMirror at(Web web, String url, boolean trustsAllHashes) throws IOException {
    URI base = Web.parse(url.endsWith("/") ? url : url + "/");
    if (!Urls.isWeb(base) || !Urls.isSecure(base)) {
      throw Diagnostic.error("Invalid network mirror", "Its URL must start with https://.")
          .exception();
    }
    return new NetworkMirror(web, base, trustsAllHashes);
  }

  @Override
  public Set<String> versions(ProviderSource source) throws IOException {
    Set<String> versions = new HashSet<>();
    Optional<Web.Document> index = find(source, "index");
    if (index.isPresent()) {
      index.get().json().path("versions").fieldNames().forEachRemaining(versions::add);
    }
    return versions;
  }

  @Override
  public Optional<Offer> offer(ProviderSource source, String version, String platform)
      throws IOException {
    Web.Document release = find(source, version).orElse(null);
    if (release == null) {
      return Optional.empty();
    }
    JsonNode archive = release.json().path("archives").path(platform);
    if (archive.isMissingNode()) {
      return Optional.empty();
    }
    URI location = release.link(archive.path("url").asText());
    if ("file".equals(location.getScheme())) {
      throw new IOException(describe(source) + " names a local file as the package");
    }
    Set<String> hashes = new HashSet<>();
    archive.path("hashes").forEach(hash -> hashes.add(hash.asText()));
    Set<String> published = new HashSet<>();
    if (trustsAllHashes) {
      for (JsonNode other : release.json().path("archives")) {
        other.path("hashes").forEach(hash -> published.add(hash.asText()));
      }
      published.removeIf(hash -> !hash.matches("h1:[A-Za-z0-9+/]{43}=|zh:[0-9a-f]{64}"));
    }
    return Optional.of(
        hashes.isEmpty()
            ? Offer.unauthenticated(location)
            : new Offer(location, hashes, published, "verified checksum"));
  }

  private Optional<Web.Document> find(ProviderSource source, String name) throws IOException {
    for (ProviderSource spelt : FolderMirror.spellings(source)) {
      // "./" keeps a host's port from reading as a scheme.
      URI url = base.resolve(Web.parse("./" + spelt + "/" + name + ".json"));
      try {
        return Optional.of(web.get(url, Urls.server(base)));
      } catch (Web.NotFoundException e) {
        // The mirror may have it under the other default host.
      }
    }
    return Optional.empty();
  }

  @Override
  public String describe(ProviderSource source) {
    return Urls.shown(base);
  }
}
