package dev.tenon.client.internal.s3;

import dev.tenon.client.internal.aws.AwsAccess;
import dev.tenon.client.internal.extension.GivenArguments;
import dev.tenon.client.internal.install.BucketSource;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.net.Urls;
import dev.tenon.value.Value;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;

/** Modules from {@code s3::} sources. */
public final class S3Modules implements BucketSource {
  /** An optional bucket, then "s3", "s3-REGION" or "s3.REGION". */
  private static final Pattern AMAZON =
      Pattern.compile("(?:(.+)\\.)?s3(?:[.-]([a-z0-9-]+))?\\.amazonaws\\.com(?:\\.cn)?");

  /** The backend's name for each parameter. */
  private static final Map<String, String> ARGUMENTS =
      Map.of(
          "aws_access_key_id", "access_key",
          "aws_access_key_secret", "secret_key",
          "aws_access_token", "token",
          "aws_profile", "profile");

  @Override
  public String type() {
    return "s3";
  }

  @Override
  public Bucket open(URI url, Map<String, String> parameters, Workplace place) throws IOException {
    Matcher amazon = AMAZON.matcher(Urls.host(url));
    boolean isAmazon = amazon.matches();
    String path =
        (isAmazon && amazon.group(1) != null ? "/" + amazon.group(1) : "") + url.getPath();
    String[] parts = path.split("/", 3);
    if (parts.length < 3 || parts[1].isEmpty() || Urls.host(url).isEmpty()) {
      throw new IOException("its URL must name a server, a bucket and a path in that");
    }
    Map<String, Value> arguments = new HashMap<>();
    if (!isAmazon) {
      String scheme = "http".equals(url.getScheme()) ? "http://" : "https://";
      arguments.put("endpoint", Value.of(scheme + Urls.server(url)));
    }
    boolean hasProfile = !parameters.getOrDefault("aws_profile", "").isEmpty();
    ARGUMENTS.forEach(
        (parameter, argument) -> {
          if (parameters.containsKey(parameter) && hasProfile == argument.equals("profile")) {
            arguments.put(argument, Value.of(parameters.get(parameter)));
          }
        });
    String region = Objects.toString(isAmazon ? amazon.group(2) : parameters.get("region"), "");
    if (region.isEmpty() && hasProfile) {
      region = access(arguments, place).region();
    }
    arguments.put("region", Value.of(region.isEmpty() ? "us-east-1" : region));
    AwsAccess aws = access(arguments, place);
    return new Opened(
        aws, new S3Bucket(aws, parts[1], true), parts[2], parameters.getOrDefault("version", ""));
  }

  private AwsAccess access(Map<String, Value> arguments, Workplace place) {
    return new AwsAccess(
        new GivenArguments("module source", type(), Value.object(arguments), place));
  }

  private record Opened(AwsAccess aws, S3Bucket bucket, String path, String version)
      implements Bucket {
    @Override
    public List<String> keys(String prefix) throws IOException {
      try {
        return bucket.keys(prefix);
      } catch (SdkException e) {
        throw AwsAccess.explain(e);
      }
    }

    @Override
    public void download(String key, Path file) throws IOException {
      boolean isVersioned = key.equals(path) && !version.isEmpty();
      try {
        bucket.read(
            GetObjectRequest.builder().key(key).versionId(isVersioned ? version : null),
            (head, body) -> Files.copy(body, file, StandardCopyOption.REPLACE_EXISTING));
      } catch (SdkException e) {
        throw AwsAccess.explain(e);
      }
    }

    @Override
    public void close() {
      aws.close();
    }
  }
}
