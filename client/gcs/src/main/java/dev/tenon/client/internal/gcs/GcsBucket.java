package dev.tenon.client.internal.gcs;

import static java.util.Objects.requireNonNull;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.ByteArrayContent;
import com.google.api.client.http.HttpHeaders;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.HttpResponseException;
import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.StorageObject;
import com.google.common.primitives.Ints;
import dev.tenon.client.internal.backend.CloudLine;
import dev.tenon.client.internal.backend.TimeLimit;
import dev.tenon.client.internal.extension.GivenArguments;
import dev.tenon.client.internal.workdir.Release;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.net.Urls;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The calls to one bucket. Each version of an object has a number, its generation. */
final class GcsBucket implements AutoCloseable {
  /** As a condition: there is no such object. */
  static final long ABSENT = 0;

  private static final String API = "storage/v1/";

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Content(byte[] bytes, long generation) {}

  /** The server has answered, and has done nothing. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;
    private final int status;

    Refusal(HttpResponseException answer) {
      super(describe(answer), answer);
      this.status = answer.getStatusCode();
    }

    int status() {
      return status;
    }
  }

  private interface Request<T> {
    T make(Storage.Objects objects) throws IOException;
  }

  private final String name;
  private final URI endpoint;
  private final boolean isUsualEndpoint;
  private final @Nullable GoogleIdentity identity;
  private final CloudLine line;

  /** Checks the arguments, but connects to nothing yet. */
  GcsBucket(GivenArguments arguments, String name) {
    Workplace place = arguments.place();
    String universe =
        arguments.textOr(
            place.variable("GOOGLE_CLOUD_UNIVERSE_DOMAIN").orElse("googleapis.com"),
            "universe_domain",
            "GOOGLE_BACKEND_UNIVERSE_DOMAIN");
    String emulator = place.firstVariable("STORAGE_EMULATOR_HOST");
    String custom =
        arguments.text(
            "storage_custom_endpoint",
            "GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT",
            "GOOGLE_STORAGE_CUSTOM_ENDPOINT");
    if (!custom.isEmpty()) {
      endpoint =
          arguments.url(
              "storage_custom_endpoint",
              custom.contains("://") ? custom : "https://" + custom + "/" + API);
    } else if (!emulator.isEmpty()) {
      String url = emulator.contains("://") ? emulator : "http://" + emulator;
      endpoint = arguments.url("STORAGE_EMULATOR_HOST", url).resolve("/" + API);
    } else {
      endpoint = arguments.url("universe_domain", "https://storage." + universe + "/" + API);
    }
    this.name = name;
    this.isUsualEndpoint = Urls.server(endpoint).equals("storage.googleapis.com");
    this.identity = emulator.isEmpty() ? new GoogleIdentity(arguments, universe) : null;
    this.line = CloudLine.toStorage(place, TimeLimit.of(place));
  }

  String url(String object) {
    return "gs://" + name + "/" + object;
  }

  String location(String object) {
    return url(object) + (isUsualEndpoint ? "" : " at " + Urls.server(endpoint));
  }

  /** Empty if the object or the bucket is missing. */
  Optional<Content> read(String object, @Nullable Long generation, GcsKey key) throws IOException {
    try {
      return Optional.of(
          call(
              API,
              key,
              objects ->
                  content(objects.get(name, object).setGeneration(generation).executeMedia())));
    } catch (Refusal e) {
      if (e.status() == 404) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static Content content(HttpResponse answer) throws IOException {
    byte[] bytes;
    try (InputStream body = answer.getContent()) {
      bytes = body == null ? new byte[0] : body.readAllBytes();
    }
    HttpHeaders headers = answer.getHeaders();
    String hashes = String.join(",", headers.getHeaderStringValues("x-goog-hash"));
    // The checksum of a compressed object is not that of its content.
    if (hashes.contains("crc32c=")
        && !hashes.contains("crc32c=" + checksum(bytes))
        && !"gzip".equals(headers.getFirstHeaderStringValue("x-goog-stored-content-encoding"))) {
      throw new IOException("the download does not match its checksum");
    }
    String generation = String.valueOf(headers.getFirstHeaderStringValue("x-goog-generation"));
    if (!generation.matches("[0-9]{1,18}")) {
      throw new IOException("the answer has no x-goog-generation, so it is not from Cloud Storage");
    }
    return new Content(bytes, Long.parseLong(generation));
  }

  private static String checksum(byte[] content) {
    CRC32C sum = new CRC32C();
    sum.update(content);
    return Base64.getEncoder().encodeToString(Ints.toByteArray((int) sum.getValue()));
  }

  /**
   * Returns the new generation.
   *
   * @param replaced the generation that must be there, else the status is 412. Null for any.
   */
  long write(String object, byte[] content, @Nullable Long replaced, GcsKey key)
      throws IOException {
    String type = "text/plain; charset=utf-8";
    StorageObject head =
        new StorageObject().setName(object).setContentType(type).setCrc32c(checksum(content));
    return call(
        API,
        key,
        objects -> {
          Storage.Objects.Insert insert =
              objects
                  .insert(name, head, new ByteArrayContent(type, content))
                  .setIfGenerationMatch(replaced)
                  .setKmsKeyName(key.kmsName());
          insert.setDisableGZipContent(true);
          insert.getMediaHttpUploader().setDirectUploadEnabled(true);
          return requireNonNull(insert.execute().getGeneration());
        });
  }

  void delete(String object, @Nullable Long generation) throws IOException {
    call(objects -> objects.delete(name, object).setIfGenerationMatch(generation).execute());
  }

  /** The names that start so. With a delimiter, only those that do not hold it after that. */
  List<String> names(String prefix, @Nullable String delimiter) throws IOException {
    List<String> names = new ArrayList<>();
    String next = null;
    do {
      String token = next;
      var page =
          call(
              objects ->
                  objects
                      .list(name)
                      .setPrefix(prefix)
                      .setDelimiter(delimiter)
                      .setPageToken(token)
                      .execute());
      if (page.getItems() != null) {
        page.getItems().forEach(object -> names.add(object.getName()));
      }
      next = page.getNextPageToken();
    } while (next != null && !next.isEmpty());
    return names;
  }

  /** The endpoint's path is the base of a relative link, and does not apply to objects' content. */
  private <T> T call(Request<T> request) throws IOException {
    String folder = endpoint.getRawPath().replaceAll("^/|[^/]*$", "");
    return call(folder, GcsKey.NONE, request);
  }

  private <T> T call(String servicePath, GcsKey key, Request<T> request) throws IOException {
    Map<String, String> headers = new HashMap<>(key.headers());
    if (identity != null) {
      headers.putAll(identity.headers(endpoint));
    }
    Storage storage =
        new Storage.Builder(
                new GoogleTransport(line),
                GsonFactory.getDefaultInstance(),
                sent -> {
                  sent.setFollowRedirects(false);
                  headers.forEach((header, value) -> sent.getHeaders().set(header, List.of(value)));
                })
            .setRootUrl(endpoint.getScheme() + "://" + Urls.server(endpoint))
            .setServicePath(servicePath)
            .setApplicationName("Tenon/" + Release.VERSION)
            .build();
    try {
      return line.call(() -> request.make(storage.objects()));
    } catch (HttpResponseException e) {
      throw new Refusal(e);
    } catch (DiagnosticException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new IOException("the server's answer is not one of Cloud Storage", e);
    }
  }

  static String describe(HttpResponseException answer) {
    String text =
        answer instanceof GoogleJsonResponseException json && json.getDetails() != null
            ? json.getDetails().getMessage()
            : answer.getContent();
    return CloudLine.refusal(answer.getStatusCode(), Objects.toString(text, ""));
  }

  /** Drops the connections. A later call makes new ones. */
  @Override
  public void close() {
    line.close();
    if (identity != null) {
      identity.close();
    }
  }
}
