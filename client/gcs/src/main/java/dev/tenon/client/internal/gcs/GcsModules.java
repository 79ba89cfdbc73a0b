package dev.tenon.client.internal.gcs;

import dev.tenon.client.internal.extension.GivenArguments;
import dev.tenon.client.internal.install.BucketSource;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.net.Urls;
import dev.tenon.value.Value;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Modules from {@code gcs::} sources. */
public final class GcsModules implements BucketSource {
  /** The backend's own variables, which must not change who fetches a module, or from where. */
  private static final String NOT_FOR_MODULES =
      "GOOGLE_(BACKEND_.*|CREDENTIALS|IMPERSONATE_SERVICE_ACCOUNT|STORAGE_CUSTOM_ENDPOINT)";

  @Override
  public String type() {
    return "gcs";
  }

  @Override
  public Bucket open(URI url, Map<String, String> parameters, Workplace place) throws IOException {
    String[] parts = Objects.toString(url.getPath(), "").split("/", 5);
    if (!Urls.host(url).matches("[^.]+\\.googleapis\\.com")
        || parts.length < 5
        || parts[3].isEmpty()) {
      throw new IOException(
          "its URL must be like https://www.googleapis.com/storage/v1/BUCKET/PATH");
    }
    String generation = Objects.toString(url.getFragment(), "");
    if (!generation.matches("[0-9]{0,18}")) {
      throw new IOException("what follows # in its URL must be the generation of an object");
    }
    Map<String, String> environment = new HashMap<>(place.environment());
    environment.keySet().removeIf(name -> name.matches(NOT_FOR_MODULES));
    GivenArguments none =
        new GivenArguments(
            "module source",
            type(),
            Value.object(Map.of()),
            new Workplace(place.directory(), environment));
    return new Opened(
        new GcsBucket(none, parts[3]),
        parts[4],
        generation.isEmpty() ? null : Long.valueOf(generation));
  }

  private record Opened(GcsBucket bucket, String path, @Nullable Long generation)
      implements Bucket {
    @Override
    public List<String> keys(String prefix) throws IOException {
      if (generation != null) {
        throw new IOException("only an archive can be fetched by its generation");
      }
      return bucket.names(prefix, null);
    }

    @Override
    public void download(String key, Path file) throws IOException {
      Files.write(
          file,
          bucket
              .read(key, generation, GcsKey.NONE)
              .orElseThrow(() -> new IOException("there is no object " + bucket.url(key)))
              .bytes());
    }

    @Override
    public void close() {
      bucket.close();
    }
  }
}
