package dev.tenon.client.internal.s3;

import dev.tenon.client.internal.aws.AwsAccess;
import dev.tenon.client.internal.backend.Backend;
import dev.tenon.client.internal.backend.BackendSettings;
import dev.tenon.client.internal.backend.ObjectNames;
import dev.tenon.client.internal.backend.Workspaces;
import dev.tenon.client.internal.state.StatePaths;
import dev.tenon.client.internal.state.StateStore;
import dev.tenon.proto.internal.net.Urls;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** The {@code s3} backend: one object for each workspace. */
final class S3Workspaces implements Workspaces {
  private final BackendSettings settings;
  private final AwsAccess aws;
  private final S3Bucket bucket;
  private final S3Objects objects;
  private final Optional<DynamoTable> table;
  private final String key;

  /** What stands before a workspace's name, with its slash. */
  private final String prefix;

  S3Workspaces(BackendSettings settings) {
    this.settings = settings;
    String name = settings.required("bucket");
    settings.required("region", "AWS_REGION", "AWS_DEFAULT_REGION");
    settings.refuseBoth("force_path_style", "use_path_style");
    key = withoutOuterSlash("key", settings.required("key"));
    String folder =
        settings.has("workspace_key_prefix") ? settings.text("workspace_key_prefix") : "env:";
    prefix = folder.isEmpty() ? "" : withoutOuterSlash("workspace_key_prefix", folder) + "/";
    aws = new AwsAccess(settings);
    bucket =
        new S3Bucket(
            aws, name, settings.flag("use_path_style") || settings.flag("force_path_style"));
    objects = new S3Objects(settings, bucket);
    table =
        Optional.of(settings.text("dynamodb_table"))
            .filter(given -> !given.isEmpty())
            .map(given -> new DynamoTable(aws, given));
  }

  private String withoutOuterSlash(String name, String text) {
    if (text.startsWith("/") || text.endsWith("/")) {
      throw settings.invalid(name, "must neither start nor end with a slash");
    }
    return text;
  }

  @Override
  public String location() {
    return locationOf(key);
  }

  private String locationOf(String object) {
    return "s3://"
        + pathOf(object)
        + aws.endpoint("s3").map(url -> " at " + Urls.server(url)).orElse("");
  }

  private String pathOf(String object) {
    return bucket.name() + "/" + object;
  }

  @Override
  public Collection<String> named() throws IOException {
    List<String> names = new ArrayList<>();
    try (aws) {
      for (String object : bucket.keys(prefix)) {
        String[] parts = object.substring(prefix.length()).split("/", 2);
        if (parts.length == 2 && parts[1].equals(key) && !parts[0].isEmpty()) {
          names.add(parts[0]);
        }
      }
    } catch (SdkException e) {
      // Who may use only the default workspace need not be allowed to list the others.
      boolean isDenied =
          e instanceof S3Exception refusal
              && "AccessDenied".equals(refusal.awsErrorDetails().errorCode());
      if (!isDenied) {
        throw AwsAccess.explain(e);
      }
    }
    return names;
  }

  @Override
  public StateStore store(String workspace, StatePaths paths) {
    String object = keyOf(workspace);
    List<S3Lock> locks = new ArrayList<>();
    if (settings.flag("use_lockfile")) {
      locks.add(new S3LockFile(objects, object + ".tflock"));
    }
    table.ifPresent(items -> locks.add(new DynamoLock(items, pathOf(object))));
    return settings
        .context()
        .remoteStore(
            new S3Storage(aws, objects, object, locationOf(object), locks, digestOf(object)),
            paths);
  }

  private @Nullable DynamoDigest digestOf(String object) {
    return table.map(items -> new DynamoDigest(items, pathOf(object))).orElse(null);
  }

  /** The digest goes first, since without its state it would bar the workspace's name. */
  @Override
  public void delete(String workspace) throws IOException {
    DynamoDigest digest = digestOf(keyOf(workspace));
    try (aws) {
      if (digest != null) {
        digest.delete();
      }
      bucket.delete(keyOf(workspace));
    } catch (SdkException e) {
      throw AwsAccess.explain(e);
    }
  }

  private String keyOf(String workspace) {
    return workspace.equals(Backend.DEFAULT_WORKSPACE)
        ? key
        : ObjectNames.clean(prefix + workspace + "/" + key);
  }
}
