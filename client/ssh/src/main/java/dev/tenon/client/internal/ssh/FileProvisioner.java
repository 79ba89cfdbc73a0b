package dev.tenon.client.internal.ssh;

import dev.tenon.client.internal.provisioner.RemoteJob;
import dev.tenon.client.internal.provisioner.RemoteProvisioner;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.secrets.Redactor;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Copies a file, a directory or a text to the host. It prints nothing. */
public final class FileProvisioner implements RemoteProvisioner {
  @Override
  public String type() {
    return "file";
  }

  @Override
  public void run(RemoteJob job) throws IOException, InterruptedException {
    Route route = Route.of(job);
    Value config = job.config();
    Workplace place = job.place();
    Value source = config.get("source");
    Value destination = config.get("destination");
    if (destination.isNull()) {
      throw new IOException("The destination cannot be null.");
    }
    if (source.isPresent()
        && (source.asString().isEmpty() || !Files.exists(place.file(source.asString())))) {
      throw new IOException(
          "The source %s does not exist."
              .formatted(
                  Marks.isSecret(source) ? Redactor.SENSITIVE : Quoting.quote(source.asString())));
    }
    try (RemoteHost host = RemoteHost.connect(route, line -> {})) {
      try {
        upload(config, place, host, destination.asString());
      } catch (IOException e) {
        throw PathFailure.of(
            "The upload", e, Marks.isSecret(source) || Marks.isSecret(destination));
      }
    }
  }

  private static void upload(Value config, Workplace place, RemoteHost host, String destination)
      throws IOException, InterruptedException {
    if (config.get("content").isPresent()) {
      Scp.upload(
          host,
          config.get("content").asString().getBytes(StandardCharsets.UTF_8),
          destination,
          Scp.FILE_MODE);
      return;
    }
    String written = config.get("source").asString();
    Path source = place.file(written);
    if (Files.isDirectory(source)) {
      boolean itself = !written.endsWith("/") && !source.endsWith(".") && !source.endsWith("..");
      Scp.uploadDirectory(host, source, itself, destination);
    } else if (Files.isRegularFile(source)) {
      Scp.uploadFile(host, source, destination);
    } else {
      // A pipe has no size until it has been read.
      Scp.upload(host, Files.readAllBytes(source), destination, Scp.FILE_MODE);
    }
  }
}
