package dev.tenon.client.internal.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.BlobServiceVersion;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.sas.AccountSasPermission;
import com.azure.storage.common.sas.AccountSasResourceType;
import com.azure.storage.common.sas.AccountSasService;
import com.azure.storage.common.sas.AccountSasSignatureValues;
import dev.tenon.client.internal.backend.CloudLine;
import dev.tenon.client.internal.backend.LoopbackCloud;
import dev.tenon.client.internal.backend.LoopbackCloud.Asked;
import dev.tenon.client.internal.backend.LoopbackCloud.Given;
import dev.tenon.client.internal.backend.TimeLimit;
import dev.tenon.client.internal.net.Http;
import dev.tenon.client.internal.net.HttpCall;
import dev.tenon.client.internal.net.HttpReply;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.testing.Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Azure's services for metadata, tokens and keys, in front of Azurite with the container "states".
 */
final class StandInAzure implements LoopbackCloud.Service, AutoCloseable {
  static final String KEY = Base64.getEncoder().encodeToString("a fake key".getBytes(UTF_8));

  private final Server azurite;
  private final Http http;
  final BlobContainerClient container;
  final String sasToken;

  StandInAzure(Path home) throws IOException {
    azurite = Server.azurite(home, "team", KEY);
    Workplace place = new Workplace(home, Map.of());
    http = Http.of(place);
    BlobServiceClient account =
        new BlobServiceClientBuilder()
            .httpClient(new AzureTransport(CloudLine.toStorage(place, TimeLimit.of(place)), "", ""))
            .endpoint("http://127.0.0.1:" + azurite.port() + "/team")
            .credential(new StorageSharedKeyCredential("team", KEY))
            .serviceVersion(BlobServiceVersion.V2025_11_05)
            .buildClient();
    container = account.createBlobContainer("states");
    sasToken =
        account.generateAccountSas(
            new AccountSasSignatureValues(
                OffsetDateTime.now(ZoneOffset.UTC).plusDays(1),
                AccountSasPermission.parse("rwdlac"),
                AccountSasService.parse("b"),
                AccountSasResourceType.parse("sco")));
  }

  @Override
  public Given answer(Asked request) throws IOException {
    String path = request.url().getPath();
    if (request.header("Host").startsWith("team.blob.")) {
      return forward(request);
    } else if (path.equals("/metadata/endpoints")) {
      // The port is the one that the client chose, so that a relay stays in the line.
      return Given.json(
          200,
          """
          {"name": "test", "microsoftGraphResourceId": "https://graph.cloud.test/",
           "resourceManager": "https://arm.cloud.test/", "suffixes": {"storage": "cloud.test:%s"},
           "authentication": {"loginEndpoint": "https://login.cloud.test/", "audiences": ["https://arm.cloud.test"]}}
          """
              .formatted(request.header("Host").replaceFirst(".*:", "")));
    } else if (path.endsWith("/listKeys")) {
      return request.header("Authorization").startsWith("Bearer for:https://arm.cloud.test")
          ? Given.json(200, "{\"keys\":[{\"value\":\"" + KEY + "\"}]}")
          : Given.json(401, "{}");
    } else if (path.equals("/devops")) {
      return Given.json(200, "{\"oidcToken\":\"from-devops\"}");
    } else if (path.equals("/pipeline")) {
      return Given.json(200, "{\"value\":\"from-the-pipeline\"}");
    } else if (request.parameter("client_secret").equals("hunter2")) {
      return Given.json(
          401,
          "{\"error\":\"invalid_client\",\"error_description\":\"AADSTS7000215: Invalid client secret\"}");
    }
    String resource =
        request.parameter("resource")
            + request.parameter("scope").replaceAll("(^| )(?!https)\\S+| ", "");
    return Given.json(
        200,
        "{\"access_token\":\"for:%s\",\"token_type\":\"Bearer\",\"expires_in\":3600,\"expires_on\":\"4000000000\"}"
            .formatted(resource));
  }

  /** Azurite takes tokens only over TLS, so one for storage is exchanged for a SAS token. */
  private Given forward(Asked request) throws IOException {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    request.headers().forEach((name, values) -> headers.put(name, values.get(0)));
    // Azurite has no customer's keys, and fails if it is sent one.
    headers.keySet().removeIf(name -> name.matches("(?i)x-ms-encryption-(key.*|algorithm)"));
    String url = "http://127.0.0.1:" + azurite.port() + request.url();
    if (request.header("Authorization").startsWith("Bearer for:https://storage.azure.com")) {
      headers.remove("Authorization");
      url += (url.contains("?") ? "&" : "?") + sasToken;
    }
    try (HttpReply reply =
        http.exchange(new HttpCall(request.method(), URI.create(url), headers, request.body()))) {
      Map<String, List<String>> kept = new HashMap<>(reply.headers());
      kept.keySet().removeIf(name -> name.equalsIgnoreCase("Transfer-Encoding"));
      return new Given(reply.status(), kept, reply.body().readAllBytes());
    }
  }

  @Override
  public void close() {
    http.close();
    azurite.close();
  }
}
