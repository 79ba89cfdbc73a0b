package dev.tenon.client.internal.azure;

import com.microsoft.aad.msal4j.ClientCredentialFactory;
import com.microsoft.aad.msal4j.IClientCredential;
import dev.tenon.client.internal.backend.CloudLine;
import dev.tenon.client.internal.workdir.FileProblems;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** Who Tenon is to Entra ID. The first way to log in that is set is the only one tried. */
final class AzureIdentity {
  private final ArmSettings settings;
  private final AzureCloud cloud;
  private final CloudLine login;
  private final String origin;
  private final AzureToken.Source source;
  private final Map<String, AzureToken> tokens = new HashMap<>();

  AzureIdentity(ArmSettings settings, AzureCloud cloud, CloudLine login) {
    this.settings = settings;
    this.cloud = cloud;
    this.login = login;
    if (!(settings.text("client_certificate") + settings.text("client_certificate_path"))
        .isEmpty()) {
      origin = "the client certificate";
      source = resource -> application().token(certificate(), resource);
    } else if (settings.hasTextOrFile("client_secret")) {
      origin = "the client secret";
      source =
          resource ->
              application()
                  .token(
                      ClientCredentialFactory.createFromSecret(
                          settings.textOrFile("client_secret")),
                      resource);
    } else if (settings.flag("use_oidc")) {
      origin = "OpenID Connect";
      source =
          resource ->
              application()
                  .token(
                      ClientCredentialFactory.createFromClientAssertion(
                          new FederatedToken(settings, login).fetch()),
                      resource);
    } else if (settings.flag("use_msi")) {
      origin = "the managed identity";
      source = new ManagedIdentity(settings);
    } else if (settings.flag("use_aks_workload_identity")) {
      origin = "the workload identity";
      source = this::workloadToken;
    } else if (settings.text("use_cli").isEmpty() || settings.flag("use_cli")) {
      origin = "the Azure CLI, which is used as no key, SAS token or other login is set";
      source = new AzureCli(settings);
    } else {
      throw settings
          .given()
          .invalid("use_cli", "is false, and no key, SAS token or other login is set");
    }
  }

  /** Gets a token for a service, unless the last one is still good. */
  String token(String resource) throws IOException {
    AzureToken token = tokens.get(resource);
    if (token == null || !token.isFresh()) {
      try {
        token = source.fetch(resource);
      } catch (IOException e) {
        throw failure(e);
      } catch (DiagnosticException e) {
        // Files are read again in mid-apply, where only a failure to write keeps the state safe.
        throw failure(new IOException(e.diagnostics().get(0).detail(), e));
      }
      tokens.put(resource, token);
    }
    return token.text();
  }

  String subscription() throws IOException {
    try {
      return source instanceof AzureCli cli && settings.text("subscription_id").isEmpty()
          ? cli.subscription()
          : settings.required("subscription_id");
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private IOException failure(IOException cause) {
    return new IOException(
        "no Azure credentials from " + origin + ": " + FileProblems.describe(cause), cause);
  }

  private EntraApplication application() throws IOException {
    return new EntraApplication(
        login, cloud, settings.required("tenant_id"), settings.textOrFile("client_id"));
  }

  private IClientCredential certificate() throws IOException {
    String text = settings.text("client_certificate").replaceAll("\\s", "");
    String file = settings.text("client_certificate_path");
    byte[] inFile = file.isEmpty() ? new byte[0] : Files.readAllBytes(settings.place().file(file));
    try {
      byte[] archive = text.isEmpty() ? inFile : Base64.getDecoder().decode(text);
      if (inFile.length > 0 && !Arrays.equals(archive, inFile)) {
        throw settings
            .given()
            .invalid(
                "client_certificate",
                "differs from what the file of client_certificate_path holds");
      }
      return ClientCredentialFactory.createFromCertificate(
          new ByteArrayInputStream(archive), settings.text("client_certificate_password"));
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw new IOException(
          "it is not a PKCS #12 archive with one key, or its password is wrong", e);
    }
  }

  private AzureToken workloadToken(String resource) throws IOException {
    String assertion = settings.place().readToken(variable("AZURE_FEDERATED_TOKEN_FILE"));
    if (assertion.isEmpty()) {
      throw new IOException("the file of AZURE_FEDERATED_TOKEN_FILE is empty");
    }
    return new EntraApplication(
            login, cloud, variable("AZURE_TENANT_ID"), variable("AZURE_CLIENT_ID"))
        .token(ClientCredentialFactory.createFromClientAssertion(assertion), resource);
  }

  private String variable(String name) throws IOException {
    return settings.place().variable(name).orElseThrow(() -> new IOException(name + " is not set"));
  }
}
