package dev.tenon.client.internal.azure;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.storage.blob.BlobClient;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.LeaseStatusType;
import com.azure.storage.blob.models.ListBlobsOptions;
import dev.tenon.client.internal.backend.LoopbackCloud;
import dev.tenon.client.internal.backend.LoopbackCloud.Asked;
import dev.tenon.client.internal.backend.SharedBackendContract;
import dev.tenon.client.internal.cli.InProcess;
import dev.tenon.testing.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AzureBackendTest extends SharedBackendContract {
  private static final String LISTING = "GET /states.*comp=list.*";
  private static final String TOKEN = "POST /tenant/oauth2/v2.0/token";
  private static StandInAzure azure;
  private static LoopbackCloud cloud;

  private String key;
  private String more = "access_key = \"" + StandInAzure.KEY + "\"";

  @BeforeAll
  static void serve(@TempDir Path home) throws IOException, GeneralSecurityException {
    azure = new StandInAzure(home);
    cloud = new LoopbackCloud(azure);
  }

  @AfterAll
  static void stop() throws IOException {
    if (azure != null) {
      azure.close();
      cloud.close();
    }
  }

  @BeforeEach
  void forget() {
    cloud.forget();
  }

  @Override
  protected int port() {
    return cloud.port();
  }

  @Override
  protected String type() {
    return "azurerm";
  }

  @Override
  protected String arguments(int port, String name) {
    key = name + "/a b+é.tfstate";
    return """
        storage_account_name = "team"
        container_name       = "states"
        key                  = "%s"
        metadata_host        = "127.0.0.1:%s"
        %s
        """
        .formatted(key, port, more);
  }

  @Override
  protected InProcess empty(String folder) {
    return cloud.connect(super.empty(folder)).with("ARM_USE_CLI", "false");
  }

  private BlobClient blob() {
    return azure.container.getBlobClient(key);
  }

  @Test
  void workspacesAreSharedWithOpenTofu() {
    assertThatWorkspacesAreSharedWithOpenTofu();
  }

  @Test
  void forceUnlockClearsTheLockOfAKilledOpenTofu() throws IOException {
    assertThatForceUnlockClearsTheLockOfAKilledOpenTofu();
  }

  @Test
  void afterAKillOpenTofuRemovesTheLockAndFindsTheWork() throws IOException {
    assertThatAfterAKillOpenTofuRemovesTheLockAndFindsTheWork();
  }

  @Test
  void anApplyWhoseLockWasForcedDoesNotOverwriteLaterWork() throws IOException {
    assertThatAnApplyWhoseLockWasForcedDoesNotOverwriteLaterWork();
  }

  @Test
  void theRecordHasOpenTofusHash() {
    more += "\ntimeout_seconds = 100\nsnapshot = true";
    assertThatTheRecordHasOpenTofusHash();
  }

  @Test
  void lostAnswersLeaveTheStateStoredAndUnlocked() {
    InProcess tenon = initialized("one");
    String lease = "PUT .*comp=lease";
    String metadata = "PUT .*comp=metadata";
    cloud.losingAnswers(() -> tenon.ok("plan"), "PUT .*tfstate", "GET .*tfstate", metadata);
    cloud.losingAnswers(() -> tenon.ok("plan"), metadata);
    cloud.losingAnswers(
        () -> assertThat(tenon.ok("apply", "-auto-approve").text()).doesNotContain("Warning"),
        lease,
        "PUT .*tfstate",
        lease);
    assertThat(blob().getProperties().getLeaseStatus()).isEqualTo(LeaseStatusType.UNLOCKED);
    assertThat(initialized("two").ok("output", "count").out()).isEqualTo("1\n");
  }

  @Test
  void theAdviceAfterALeaseThatWasNeverAnsweredRemovesIt() {
    InProcess tenon = initialized("one");
    tenon.ok("plan");
    StringBuilder error = new StringBuilder();
    cloud.losingAnswers(() -> error.append(tenon.fails("plan")), "PUT .*", "PUT .*");
    assertThat(tenon.fails("apply", "-auto-approve", "-lock=false"))
        .contains("another run holds the lock");
    tenon.ok(
        "force-unlock", "-force", error.toString().replaceFirst(".*force-unlock (\\S+).*", "$1"));
    tenon.ok("plan");
  }

  @Test
  void anApplyKeepsTheMetadataAndASnapshotOfTheStateBefore() {
    InProcess tenon = initialized("one").with("ARM_SNAPSHOT", "true");
    tenon.ok("apply", "-auto-approve", "-lock=false");
    blob().setMetadata(Map.of("owner", "network"));
    String before = blob().downloadContent().toString();
    tenon.ok("apply", "-auto-approve", "-var=keys=[]");
    assertThat(blob().getProperties().getMetadata()).isEqualTo(Map.of("owner", "network"));
    assertThat(blob().getProperties().getContentType()).isEqualTo("application/json");
    ListBlobsOptions all =
        new ListBlobsOptions()
            .setPrefix(key)
            .setDetails(new BlobListDetails().setRetrieveSnapshots(true));
    assertThat(
            azure.container.listBlobs(all, null).stream()
                .filter(item -> item.getSnapshot() != null))
        .map(item -> blob().getSnapshotClient(item.getSnapshot()).downloadContent().toString())
        .as("one for each apply")
        .hasSize(2)
        .contains(before);
  }

  @Test
  void aSasTokenWorksAsInOpenTofuAndIsNeverShown() throws IOException {
    more = "";
    InProcess tenon = tenon("one").with("ARM_SAS_TOKEN", azure.sasToken);
    tenon.ok("init");
    whileApplying(
        tenon, () -> assertThat(tenon.fails("plan")).contains("Lock Info").doesNotContain("sig="));
    tofuIn(tenon).ok("plan", "-detailed-exitcode");
    tenon.with("ARM_SAS_TOKEN", "?" + azure.sasToken).ok("plan");
    for (String wrong :
        List.of(azure.sasToken.replaceFirst("sig=[^&]*", "sig=hunter2"), "sig=hunter2 %")) {
      assertThat(tenon.with("ARM_SAS_TOKEN", wrong).with("TF_LOG", "trace").fails("plan"))
          .containsPattern("403|sas_token")
          .doesNotContain("hunter2");
    }
    assertThat(tenon.with("ARM_ACCESS_KEY", "aHVudGVyMg==").fails("plan"))
        .contains("403")
        .doesNotContain("aHVudGVyMg");
  }

  @ParameterizedTest
  @CsvSource({
    "container_name=missing, ContainerNotFound",
    "container_name=a--b, single hyphens",
    "storage_account_name=a/b, small letters",
    "environment=public, together with environment",
    "access_key=not base64, in base64",
    "timeout_seconds=-1, whole number",
    "access_key=, use_cli"
  })
  void aWrongArgumentIsNamed(String argument, String error) {
    assertThat(tenon("one").fails("init", "-backend-config=" + argument)).contains(error);
  }

  @Test
  void anAnswerFromSomethingElseIsNeitherAStateNorALock() {
    InProcess tenon = initialized("one");
    String metadata =
        "{\"suffixes\":{\"storage\":\"cloud.test\"},\"authentication\":{\"audiences\":[\"a\"]}}";
    cloud.answerAll(LoopbackCloud.Given.json(200, metadata));
    assertThat(tenon.fails("plan")).contains("Error acquiring the state lock");
    assertThat(tenon.fails("plan", "-lock=false")).contains("not one of Azure's");
    cloud.answerAll(LoopbackCloud.Given.json(200, "<html>"));
    assertThat(tenon.fails("plan")).contains("metadata_host", "not JSON");
  }

  private InProcess withoutKey() {
    more = "resource_group_name = \"a group\"";
    InProcess tenon = tenon("one");
    tenon.with("ARM_ACCESS_KEY", StandInAzure.KEY).ok("init");
    return tenon
        .with("ARM_TENANT_ID", "tenant")
        .with("ARM_CLIENT_ID", "client")
        .with("ARM_SUBSCRIPTION_ID", "sub");
  }

  private static Asked loginOf(InProcess tenon, String pattern) {
    cloud.forget();
    tenon.ok("workspace", "list");
    return cloud.last(pattern);
  }

  @Test
  void azurePipelinesGiveTheTokenOfAServiceConnection() {
    InProcess tenon =
        withoutKey()
            .with("ARM_USE_OIDC", "true")
            .with("SYSTEM_OIDCREQUESTURI", cloud.url("/devops"))
            .with("SYSTEM_ACCESSTOKEN", "job");
    assertThat(tenon.fails("init")).contains("ado_service_connection_id");

    tenon = tenon.with("AZURESUBSCRIPTION_SERVICE_CONNECTION_ID", "link");
    tenon.ok("init");

    assertThat(loginOf(tenon, TOKEN).parameter("client_assertion")).isEqualTo("from-devops");
    assertThat(
            cloud
                .last("POST /devops\\?api-version=7.1&serviceConnectionId=link")
                .header("Authorization"))
        .isEqualTo("Bearer job");
  }

  @Test
  void everyCallThatTouchesTheBlobsContentNamesItsKeyOrScope() {
    String secret = Base64.getEncoder().encodeToString(new byte[32]);
    more = "sas_token = \"" + azure.sasToken + "\"";
    InProcess plain = initialized("one").with("ARM_SNAPSHOT", "true");
    InProcess keyed = plain.with("ARM_CUSTOMER_PROVIDED_KEY", secret);
    String writes = "PUT (?!.*comp=lease).*";

    cloud.forget();
    keyed.ok("apply", "-auto-approve");
    assertThat(cloud.requests("(GET|HEAD) /states/.*|" + writes))
        .isNotEmpty()
        .allSatisfy(
            call -> {
              assertThat(call.header("x-ms-encryption-key")).isEqualTo(secret);
              assertThat(call.header("x-ms-encryption-key-sha256"))
                  .isEqualTo("Zmh6rfhivXdsj8GLjp+OIAiXFIVu4jOzkCpZHQ1fKSU=");
              assertThat(call.header("x-ms-encryption-algorithm")).isEqualTo("AES256");
            });

    cloud.forget();
    plain.with("ARM_ENCRYPTION_SCOPE", "audited").ok("apply", "-auto-approve", "-var=keys=[]");
    assertThat(cloud.requests(writes))
        .isNotEmpty()
        .allMatch(call -> call.header("x-ms-encryption-scope").equals("audited"));

    assertThat(keyed.with("ARM_ENCRYPTION_SCOPE", "audited").fails("plan"))
        .contains("together")
        .doesNotContain(secret);
    assertThat(plain.with("ARM_CUSTOMER_PROVIDED_KEY", "hunter22").fails("plan"))
        .contains("32 bytes")
        .doesNotContain("hunter22");
  }

  @Test
  void eachLoginOverrulesTheOnesBeforeIt() {
    InProcess tenon =
        withoutKey()
            .write("federated", "from-kubernetes\n")
            .with("ARM_USE_AKS_WORKLOAD_IDENTITY", "true")
            .with("AZURE_TENANT_ID", "tenant")
            .with("AZURE_CLIENT_ID", "pod")
            .with("AZURE_FEDERATED_TOKEN_FILE", "federated");
    Asked login = loginOf(tenon, TOKEN);
    assertThat(login.parameter("client_id")).isEqualTo("pod");
    assertThat(login.parameter("client_assertion")).isEqualTo("from-kubernetes");
    cloud.last(
        "POST /subscriptions/sub/resourceGroups/a group/providers/Microsoft.Storage/storageAccounts/team/listKeys.*");
    assertThat(cloud.last(LISTING).header("Authorization")).startsWith("SharedKey team:");

    tenon = tenon.with("ARM_USE_MSI", "true").with("ARM_MSI_ENDPOINT", cloud.url("/machine"));
    assertThat(loginOf(tenon, "GET /machine.*").parameter("client_id")).isEqualTo("client");

    tenon =
        tenon
            .with("ARM_USE_OIDC", "true")
            .with("ACTIONS_ID_TOKEN_REQUEST_URL", cloud.url("/pipeline?run=1"))
            .with("ACTIONS_ID_TOKEN_REQUEST_TOKEN", "job");
    assertThat(loginOf(tenon, TOKEN).parameter("client_assertion")).isEqualTo("from-the-pipeline");
    assertThat(
            cloud
                .last("GET /pipeline\\?run=1&audience=api://AzureADTokenExchange")
                .header("Authorization"))
        .isEqualTo("Bearer job");
    tenon = tenon.with("ARM_OIDC_TOKEN", "given");
    assertThat(loginOf(tenon, TOKEN).parameter("client_assertion")).isEqualTo("given");

    tenon =
        tenon.write("secret", "\uFEFFin a+file\r\n").with("ARM_CLIENT_SECRET_FILE_PATH", "secret");
    assertThat(loginOf(tenon, TOKEN).parameter("client_secret")).isEqualTo("in a+file");

    new Cli(Path.of(System.getProperty("java.home"), "bin", "keytool"), tenon.directory())
        .ok(
            "-genkeypair -keyalg RSA -keysize 2048 -dname CN=a -keystore app.pfx -storepass password"
                .split(" "));
    tenon = tenon.with("ARM_CLIENT_CERTIFICATE_PATH", "app.pfx");
    assertThat(tenon.fails("workspace", "list"))
        .contains("client certificate", "password is wrong");
    tenon =
        tenon.with("ARM_CLIENT_CERTIFICATE_PASSWORD", "password").with("ARM_USE_AZUREAD", "true");
    assertThat(loginOf(tenon, TOKEN).parameter("client_assertion")).startsWith("eyJ");
    assertThat(cloud.last(LISTING).header("Authorization"))
        .isEqualTo("Bearer for:https://storage.azure.com/.default");
    cloud.forget();
    tenon.ok("apply", "-auto-approve");
    assertThat(cloud.requests(".*listKeys.*")).isEmpty();
    assertThat(cloud.requests(TOKEN)).hasSize(1);
    assertThat(cloud.last("PUT .*comp=lease").header("Content-Length")).isEqualTo("0");
  }

  @Test
  void asksAManagedIdentityAsOpenTofuDoes() {
    InProcess shell =
        withoutKey().with("ARM_USE_MSI", "true").with("MSI_ENDPOINT", cloud.url("/machine"));
    for (InProcess tenon :
        List.of(
            shell.with("ARM_CLIENT_ID", ""),
            shell.with("MSI_SECRET", "s"),
            shell.with("IDENTITY_ENDPOINT", cloud.url("/machine")).with("IDENTITY_HEADER", "h"))) {
      List<String> ours = essence(loginOf(tenon, ".* /machine.*"));
      cloud.forget();
      tofuIn(tenon).ok("workspace", "list");
      assertThat(ours).isEqualTo(essence(cloud.last(".* /machine.*")));
    }
  }

  private static List<String> essence(Asked request) {
    return Stream.of(
            "api-version", "resource", "client_id", "clientid", "secret", "X-IDENTITY-HEADER")
        .map(
            name ->
                request.method()
                    + " "
                    + name
                    + "="
                    + request.parameter(name)
                    + request.header(name))
        .toList();
  }

  private InProcess withCli(InProcess tenon) {
    tenon.write(
        "bin/az",
        """
        #!/bin/sh
        echo "$*" >>asked
        [ -z "$LOGGED_OUT" ] || { echo 'Please run az login' >&2; exit 1; }
        echo '{"id": "selected", "accessToken": "for:https://arm.cloud.test", "expires_on": 4000000000}'
        """);
    assertThat(tenon.directory().resolve("bin/az").toFile().setExecutable(true)).isTrue();
    return tenon.with("ARM_USE_CLI", "").with("PATH", tenon.directory().resolve("bin").toString());
  }

  @Test
  void theCliGivesTheTokenAndTheSubscription() {
    InProcess tenon = withCli(withoutKey()).with("ARM_SUBSCRIPTION_ID", "");
    loginOf(tenon, "POST /subscriptions/selected/.*");
    assertThat(tenon.read("asked"))
        .contains(
            "account get-access-token --resource https://arm.cloud.test --tenant tenant -o json");
    assertThat(tenon.with("LOGGED_OUT", "1").fails("plan")).contains("Please run az login");
    assertThat(tenon.with("PATH", root.toString()).fails("plan")).contains("az is not on the PATH");
  }

  @Test
  void aLoginThatFailsIsAnErrorThoughTheCliHasOne() {
    InProcess tenon = withCli(withoutKey()).write("secret", "other");
    InProcess wrong = tenon.with("ARM_CLIENT_SECRET", "hunter2");
    Map.of(
            wrong,
            "AADSTS7000215",
            wrong.with("ARM_TENANT_ID", ""),
            "tenant_id",
            wrong.with("ARM_CLIENT_SECRET_FILE_PATH", "secret"),
            "differs",
            tenon.with("ARM_CLIENT_SECRET_FILE_PATH", "gone"),
            "gone",
            tenon.with("ARM_CLIENT_CERTIFICATE", "hunter2"),
            "PKCS #12",
            tenon.with("ARM_USE_OIDC", "true"),
            "oidc_token",
            tenon.with("ARM_USE_AKS_WORKLOAD_IDENTITY", "true"),
            "AZURE_FEDERATED_TOKEN_FILE")
        .forEach(
            (run, error) ->
                assertThat(run.fails("plan"))
                    .contains(error)
                    .doesNotContain("hunter2", "Exception"));
    assertThat(tenon.directory().resolve("asked")).doesNotExist();
  }
}
