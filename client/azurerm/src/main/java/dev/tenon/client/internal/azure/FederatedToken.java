package dev.tenon.client.internal.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.backend.CloudLine;
import dev.tenon.client.internal.extension.GivenArguments;
import dev.tenon.client.internal.net.HttpCall;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;

/** The token of OpenID Connect: given, or asked of the pipeline that runs Tenon. */
record FederatedToken(ArmSettings settings, CloudLine login) {
  String fetch() throws IOException {
    GivenArguments given = settings.given();
    String bearer =
        given.text(
            "oidc_request_token",
            "ARM_OIDC_REQUEST_TOKEN",
            "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
            "SYSTEM_ACCESSTOKEN");
    String connection =
        given.text(
            "ado_service_connection_id",
            "ARM_ADO_PIPELINE_SERVICE_CONNECTION_ID",
            "ARM_OIDC_AZURE_SERVICE_CONNECTION_ID",
            "AZURESUBSCRIPTION_SERVICE_CONNECTION_ID");
    String pipelines = settings.place().firstVariable("SYSTEM_OIDCREQUESTURI");
    if (!connection.isEmpty() && !pipelines.isEmpty() && !bearer.isEmpty()) {
      return ofAzurePipelines(pipelines, connection, bearer);
    }
    if (settings.hasTextOrFile("oidc_token")) {
      return settings.textOrFile("oidc_token");
    }
    String url =
        given.text("oidc_request_url", "ARM_OIDC_REQUEST_URL", "ACTIONS_ID_TOKEN_REQUEST_URL");
    if (!url.isEmpty() && !bearer.isEmpty()) {
      return ofGitHubActions(url, bearer);
    }
    String file = settings.place().firstVariable("AZURE_FEDERATED_TOKEN_FILE");
    if (!file.isEmpty()) {
      return settings.place().readToken(file);
    }
    throw given.invalid(
        "use_oidc",
        pipelines.isEmpty()
            ? "needs oidc_token, oidc_token_file_path, or oidc_request_url with oidc_request_token"
            : "needs ado_service_connection_id and the variable SYSTEM_ACCESSTOKEN in Azure Pipelines");
  }

  private String ofAzurePipelines(String url, String connection, String bearer) throws IOException {
    URI request =
        withQuery(
            url, "api-version=7.1&serviceConnectionId=" + URLEncoder.encode(connection, UTF_8));
    // Without the last header, a wrong token is answered with a page to sign in on.
    Map<String, String> headers =
        Map.of(
            "Authorization", "Bearer " + bearer,
            "Content-Type", "application/json",
            "X-TFS-FedAuthRedirect", "Suppress");
    return AzureJson.text(
        AzureJson.ask(login, new HttpCall("POST", request, headers, new byte[0])), "/oidcToken");
  }

  private String ofGitHubActions(String url, String bearer) throws IOException {
    URI request =
        withQuery(
            url.replaceAll("(?<=[?&])audience=[^&]*&?", "").replaceFirst("[?&]$", ""),
            "audience=api%3A%2F%2FAzureADTokenExchange");
    Map<String, String> headers =
        Map.of("Authorization", "Bearer " + bearer, "Accept", "application/json; api-version=2.0");
    return AzureJson.text(AzureJson.ask(login, HttpCall.get(request, headers)), "/value");
  }

  private URI withQuery(String url, String query) {
    return settings.given().url("oidc_request_url", url + (url.contains("?") ? "&" : "?") + query);
  }
}
