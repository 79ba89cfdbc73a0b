package dev.tenon.client.internal.azure;

import static java.util.Objects.requireNonNull;

import com.azure.core.exception.HttpResponseException;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpPipelineBuilder;
import com.azure.core.http.policy.AddDatePolicy;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.BlobServiceVersion;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.policy.StorageSharedKeyCredentialPolicy;
import com.google.common.io.BaseEncoding;
import com.google.common.net.UrlEscapers;
import dev.tenon.client.internal.backend.CloudLine;
import dev.tenon.client.internal.extension.GivenArguments;
import dev.tenon.client.internal.net.HttpCall;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.net.Urls;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The way to a container of blobs, with a key, a SAS token or a login. */
final class AzureContainer implements AutoCloseable {
  /** The server has answered, and has done nothing. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;
    private final String code;

    Refusal(int status, String code) {
      super(CloudLine.refusal(status, code));
      this.code = code;
    }

    /** Whether Azure's name for it matches the pattern. */
    boolean is(String codes) {
      return code.matches(codes);
    }
  }

  private final ArmSettings settings;
  private final String account;
  private final String name;
  private final @Nullable URI metadata;
  private final String sasToken;
  private final boolean usesBearer;
  private final BlobEncryption encryption;
  private final CloudLine storage;
  private final CloudLine login;
  private String key;
  private @Nullable AzureCloud cloud;
  private @Nullable AzureIdentity identity;

  /** Checks the arguments, but connects to nothing yet. */
  AzureContainer(ArmSettings settings) {
    GivenArguments given = settings.given();
    this.settings = settings;
    account = given.required("storage_account_name");
    if (!account.matches("[a-z0-9]{3,24}")) {
      throw given.invalid("storage_account_name", "must be 3 to 24 small letters and digits");
    }
    name = given.required("container_name");
    if (!name.matches("(?=.{3,63}$)[a-z0-9]+(-[a-z0-9]+)*")) {
      throw given.invalid(
          "container_name",
          "must be 3 to 63 small letters and digits, with single hyphens between them");
    }
    String host = settings.text("metadata_host");
    if (!host.isEmpty() && !settings.text("environment").isEmpty()) {
      throw given.invalid("metadata_host", "cannot be used together with environment");
    }
    if (host.contains("://")) {
      throw given.invalid("metadata_host", "must be a host, not a URL");
    }
    metadata =
        host.isEmpty()
            ? null
            : given.url(
                "metadata_host", "https://" + host + "/metadata/endpoints?api-version=2023-11-01");
    cloud = host.isEmpty() ? AzureCloud.named(settings) : null;
    key = settings.text("access_key").strip();
    if (!BaseEncoding.base64().canDecode(key)) {
      throw given.invalid("access_key", "must be in base64");
    }
    sasToken = key.isEmpty() ? settings.text("sas_token").strip().replaceFirst("^\\?", "") : "";
    if (!sasToken.matches("(?:[\\w.~=&:,;/+*-]|%\\p{XDigit}{2})*+")) {
      throw given.invalid("sas_token", "must be the query of a URL");
    }
    usesBearer =
        key.isEmpty() && sasToken.isEmpty() && given.flag("use_azuread_auth", "ARM_USE_AZUREAD");
    encryption = new BlobEncryption(settings);
    storage = CloudLine.toStorage(settings.place(), settings.limit());
    login = CloudLine.toLogin(settings.place(), settings.limit());
  }

  String location(String blob) {
    return metadata == null
        ? AzureCloud.named(settings).blobService(account) + "/" + name + "/" + blob
        : account + "/" + name + "/" + blob + " at " + Urls.server(metadata);
  }

  /** Gets credentials, and then makes the call within the time limit. */
  <T> T call(Function<BlobContainerClient, T> call) throws IOException {
    BlobContainerClient client = client();
    try {
      return storage.call(() -> call.apply(client));
    } catch (HttpResponseException e) {
      // The body of a refusal can quote the request's signature.
      String code = e.getResponse().getHeaderValue(HttpHeaderName.fromString("x-ms-error-code"));
      throw new Refusal(e.getResponse().getStatusCode(), Objects.toString(code, ""));
    } catch (DiagnosticException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new IOException("the server's answer is not one of Azure's blob storage", e);
    }
  }

  private synchronized BlobContainerClient client() throws IOException {
    if (cloud == null) {
      cloud = AzureCloud.describedAt(requireNonNull(metadata), login);
    }
    if (key.isEmpty() && sasToken.isEmpty() && !usesBearer) {
      key = lookUpKey(cloud);
    }
    String bearer = usesBearer ? identity(cloud).token("https://storage.azure.com") : "";
    HttpPipelineBuilder pipeline =
        new HttpPipelineBuilder()
            .httpClient(new AzureTransport(storage, sasToken, bearer))
            .policies(new AddDatePolicy());
    if (!key.isEmpty()) {
      pipeline.policies(
          new StorageSharedKeyCredentialPolicy(new StorageSharedKeyCredential(account, key)));
    }
    return encryption
        .applyTo(new BlobContainerClientBuilder())
        .pipeline(pipeline.build())
        .endpoint(settings.given().url("metadata_host", cloud.blobService(account)).toString())
        .containerName(name)
        // OpenTofu's, as the library's newest may not have reached every cloud.
        .serviceVersion(BlobServiceVersion.V2025_11_05)
        .buildClient();
  }

  private AzureIdentity identity(AzureCloud in) {
    if (identity == null) {
      identity = new AzureIdentity(settings, in, login);
    }
    return identity;
  }

  private String lookUpKey(AzureCloud in) throws IOException {
    AzureIdentity user = identity(in);
    String group = settings.given().text("resource_group_name");
    if (group.isEmpty()) {
      throw settings
          .given()
          .invalid(
              "resource_group_name",
              "is required to look the account's key up. Give it, or access_key, sas_token or use_azuread_auth");
    }
    String url =
        "%s/subscriptions/%s/resourceGroups/%s/providers/Microsoft.Storage/storageAccounts/%s/listKeys?api-version=2024-01-01"
            .formatted(
                in.resourceManager(),
                UrlEscapers.urlPathSegmentEscaper().escape(user.subscription()),
                UrlEscapers.urlPathSegmentEscaper().escape(group),
                account);
    Map<String, String> headers = Map.of("Authorization", "Bearer " + user.token(in.audience()));
    HttpCall call =
        new HttpCall("POST", settings.given().url("metadata_host", url), headers, new byte[0]);
    try {
      return AzureJson.text(AzureJson.ask(login, call), "/keys/0/value");
    } catch (IOException e) {
      throw new IOException("the account's key cannot be looked up: " + e.getMessage(), e);
    }
  }

  /** Drops the connections. A later call makes new ones. */
  @Override
  public void close() {
    storage.close();
    login.close();
  }
}
