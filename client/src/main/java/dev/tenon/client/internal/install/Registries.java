package dev.tenon.client.internal.install;

import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds the services of registry hosts, each once, and reads documents from them. */
final class Registries {
  static final String PROVIDERS = "providers.v1";
  static final String MODULES = "modules.v1";

  private record Services(URI base, Map<String, String> urls) {}

  private final Web web;
  private final CliConfiguration settings;
  private final Map<String, Services> discovered = new HashMap<>();

  Registries(Web web, CliConfiguration settings) {
    this.web = web;
    this.settings = settings;
  }

  Web.Document get(String host, String service, String path) throws IOException {
    Services services = services(host);
    String url = services.urls.get(service);
    if (url == null) {
      throw new IOException(host + " does not offer the service " + service);
    }
    URI base = services.base.resolve(Web.parse(url.endsWith("/") ? url : url + "/"));
    return web.get(base.resolve(Web.parse(path)), host);
  }

  private synchronized Services services(String host) throws IOException {
    Services services = discovered.get(host);
    if (services == null) {
      URI url = Web.root(host).resolve(".well-known/terraform.json");
      Optional<Map<String, String>> configured = settings.services(host);
      services = configured.isPresent() ? new Services(url, configured.get()) : discover(url, host);
      discovered.put(host, services);
    }
    return services;
  }

  private Services discover(URI url, String host) throws IOException {
    try {
      Web.Document document = web.get(url, host);
      Map<String, String> urls = new HashMap<>();
      document.json().forEachEntry((service, at) -> urls.put(service, at.asText()));
      return new Services(document.url(), urls);
    } catch (Web.NotFoundException e) {
      throw new IOException(host + " is not a registry: " + e.getMessage(), e);
    }
  }
}
