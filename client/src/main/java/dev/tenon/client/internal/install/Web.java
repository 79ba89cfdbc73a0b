package dev.tenon.client.internal.install;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.client.internal.net.Http;
import dev.tenon.client.internal.net.HttpCall;
import dev.tenon.client.internal.net.HttpReply;
import dev.tenon.client.internal.net.Retries;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.net.Urls;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.IDN;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** GET requests. A token goes only to the host that it is for, and only over TLS. */
final class Web {

  private static final int LARGEST_DOCUMENT = 64 << 20;
  private static final long NANOS_BETWEEN_REPORTS = 1_000_000_000;

  /**
   * A reply that was read whole.
   *
   * @param url where it came from after redirects, which relative links start from
   * @param moduleLocation the header {@code X-Terraform-Get}, or ""
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Document(URI url, byte[] body, String moduleLocation) {
    JsonNode json() throws IOException {
      try {
        return new ObjectMapper().readTree(body);
      } catch (IOException e) {
        throw new IOException(Urls.shown(url) + " did not answer with JSON", e);
      }
    }

    URI link(String reference) throws IOException {
      if (reference.isEmpty()) {
        throw new IOException(
            "the answer of " + Urls.shown(url) + " lacks a URL that it must have");
      }
      return url.resolve(parse(reference));
    }
  }

  /** The server says that there is no such thing. */
  static final class NotFoundException extends IOException {
    private static final long serialVersionUID = 1L;

    NotFoundException(String message) {
      super(message);
    }
  }

  private final CliConfiguration settings;
  private final InstallLog log;
  private final Http http;
  private final Retries documents;
  private final Retries packages;

  Web(Workplace place, CliConfiguration settings, InstallLog log) {
    this.settings = settings;
    this.log = log;
    this.http = Http.of(place);
    this.documents = retries(place.firstVariable("TF_REGISTRY_DISCOVERY_RETRY"));
    this.packages = retries(place.firstVariable("TF_PROVIDER_DOWNLOAD_RETRY"));
  }

  private static Retries retries(String count) {
    Retries usual = Retries.USUAL;
    return count.matches("[0-9]{1,9}")
        ? new Retries(Integer.parseInt(count), usual.shortest(), usual.longest())
        : usual;
  }

  static URI parse(String url) throws IOException {
    try {
      return new URI(url.replace(" ", "%20"));
    } catch (URISyntaxException e) {
      throw new IOException("a URL is not valid: " + e.getReason(), e);
    }
  }

  /** The root of a host that is named in an address, perhaps with a port. */
  static URI root(String host) throws IOException {
    return parse("https://" + IDN.toASCII(host) + "/");
  }

  /** Reads a document that needs no token. */
  Document get(URI url) throws IOException {
    return get(url, "");
  }

  /** Reads a document with the token of the registry or mirror that the URL belongs to. */
  Document get(URI url, String owner) throws IOException {
    return documents.send(http, request(url, owner), Web::document);
  }

  private HttpCall request(URI url, String owner) throws IOException {
    Map<String, String> headers = new HashMap<>(Map.of("Accept", "*/*"));
    if (!owner.isEmpty() && Urls.isSecure(url)) {
      settings
          .token(owner)
          .filter(token -> !token.isEmpty())
          .ifPresent(token -> headers.put("Authorization", "Bearer " + token.strip()));
    }
    return HttpCall.get(url, headers);
  }

  private static Document document(HttpReply reply) throws IOException {
    byte[] bytes = successful(reply).readNBytes(LARGEST_DOCUMENT + 1);
    if (bytes.length > LARGEST_DOCUMENT) {
      throw new IOException("the answer of " + Urls.shown(reply.url()) + " is larger than 64 MiB");
    }
    return new Document(reply.url(), bytes, reply.header("X-Terraform-Get"));
  }

  void download(URI url, Path file, String name) throws IOException {
    download(url, "", file, name);
  }

  /** Downloads with the token of the registry {@code owner}, unless that is "". */
  void download(URI url, String owner, Path file, String name) throws IOException {
    packages.send(http, request(url, owner), reply -> save(reply, file, name));
  }

  private Path save(HttpReply reply, Path file, String name) throws IOException {
    InputStream body = successful(reply);
    String length = reply.header("Content-Length");
    long total = length.matches("[0-9]{1,18}") ? Long.parseLong(length) : -1;
    long done = 0;
    long reported = System.nanoTime();
    try (OutputStream out = Files.newOutputStream(file)) {
      byte[] buffer = new byte[1 << 16];
      for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
        out.write(buffer, 0, count);
        done += count;
        if (done > Archives.MOST_BYTES) {
          throw new IOException(Urls.shown(reply.url()) + " is larger than 8 GiB");
        }
        if (System.nanoTime() - reported > NANOS_BETWEEN_REPORTS) {
          reported = System.nanoTime();
          log.downloading(name, done, total);
        }
      }
    }
    return file;
  }

  private static InputStream successful(HttpReply reply) throws IOException {
    if (reply.status() / 100 == 2) {
      return reply.body();
    }
    throw switch (reply.status()) {
      case 404 -> new NotFoundException(reply.toString());
      case 401, 403 ->
          new IOException(reply + "; check the credentials for " + Urls.server(reply.url()));
      default -> new IOException(reply.toString());
    };
  }
}
