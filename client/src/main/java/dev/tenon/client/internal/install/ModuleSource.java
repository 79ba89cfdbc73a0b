package dev.tenon.client.internal.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Where a module that is not local comes from. Its text is OpenTofu's, as manifests compare it. */
sealed interface ModuleSource {
  /** The module's folder within its package, or "". */
  String subdirectory();

  /**
   * A module of a registry.
   *
   * @param path namespace, name and target system
   */
  record Registered(String host, String path, String subdirectory) implements ModuleSource {
    @Override
    public String toString() {
      return host + "/" + path + (subdirectory.isEmpty() ? "" : "//" + subdirectory);
    }
  }

  /**
   * A package at a URL.
   *
   * @param method what stands before "::", or ""
   * @param url without the query
   */
  record Remote(String method, String url, String query, String subdirectory)
      implements ModuleSource {
    /** The query's parameters, decoded. */
    Map<String, String> parameters() {
      Map<String, String> parameters = new HashMap<>();
      for (String pair : query.split("&")) {
        String[] parts = pair.split("=", 2);
        if (!pair.isEmpty()) {
          parameters.put(parts[0], parts.length > 1 ? URLDecoder.decode(parts[1], UTF_8) : "");
        }
      }
      return parameters;
    }

    /** The URL with its query, less the parameters that are meant for the installer. */
    String urlWithout(Set<String> names) {
      String rest =
          Arrays.stream(query.split("&"))
              .filter(pair -> !names.contains(pair.split("=", 2)[0]))
              .collect(Collectors.joining("&"));
      return rest.isEmpty() ? url : url + "?" + rest;
    }

    /** Without user, password and query, any of which may be secret. */
    String shown() {
      return url.replaceFirst("//[^/]*@", "//");
    }

    @Override
    public String toString() {
      return (method.isEmpty() ? "" : method + "::")
          + url
          + (subdirectory.isEmpty() ? "" : "//" + subdirectory)
          + (query.isEmpty() ? "" : "?" + query);
    }
  }
}
