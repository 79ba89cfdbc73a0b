package dev.tenon.client.internal.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import dev.tenon.client.internal.cli.InProcess;
import dev.tenon.client.internal.extension.GivenArguments;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import dev.tenon.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.spec.ECGenParameterSpec;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

class AwsSettingsTest {
  private static final String SSO =
      "[default]|sso_session = work|sso_account_id = 1|sso_role_name = r|[sso-session work]|sso_region = us-west-2|sso_start_url = https://portal.test/start";

  @TempDir Path directory;
  private StandInAws aws;

  @BeforeEach
  void serve() throws IOException {
    aws = new StandInAws();
  }

  @AfterEach
  void stop() {
    aws.close();
  }

  static Stream<Named<Map<String, String>>> cases() throws IOException {
    try (InputStream file = AwsSettingsTest.class.getResourceAsStream("settings.txt")) {
      return Stream.of(new String(file.readAllBytes(), UTF_8).split("\n\n"))
          .skip(1)
          .map(text -> text.lines().toList())
          .map(
              lines ->
                  Named.of(
                      lines.get(0),
                      lines.stream()
                          .skip(1)
                          .map(line -> line.split(" ", 2))
                          .collect(toMap(pair -> pair[0], pair -> pair[1]))));
    }
  }

  private String expand(String text) {
    return text.replaceAll("KEYS:(\\w+)", "aws_access_key_id = $1|aws_secret_access_key = s")
        .replace("ROLE:", "arn:aws:iam::111111111111:role/")
        .replace("SERVER", aws.url())
        .replace("|", "\r\n");
  }

  private InProcess prepare(Map<String, String> lines) {
    InProcess tenon =
        new InProcess(directory)
            .write(
                "main.tf",
                expand(
                    "terraform {|backend \"s3\" {|bucket = \"states\"|key = \"a\"|use_path_style = true|%s|}|}"
                        .formatted(lines.getOrDefault("arg", ""))))
            .write(".home/.aws/config", expand(lines.getOrDefault("config", "")))
            .write(".home/.aws/credentials", expand(lines.getOrDefault("credentials", "")))
            .write("other", expand("[default]|KEYS:OTHER"))
            .write("token", "filed")
            .write(
                "keys.sh",
                "printf '{\"Version\": 1, \"AccessKeyId\": \"%s\", \"SecretAccessKey\": \"s\"}' $NAME$#");
    Map<String, String> environment = new HashMap<>(tenon.environment());
    environment.put("AWS_REGION", "eu-west-1");
    for (String service : List.of("", "_STS", "_IAM", "_SSO", "_SSO_OIDC", "_SIGNIN")) {
      environment.put("AWS_ENDPOINT_URL" + service, aws.url());
    }
    // Nothing can leave the machine, whatever a case gets wrong.
    environment.put("HTTP_PROXY", aws.url());
    environment.put("HTTPS_PROXY", aws.url());
    for (String pair : expand(lines.getOrDefault("env", "NONE=")).split(" ")) {
      environment.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
    }
    environment.values().removeIf(String::isEmpty);
    return new InProcess(directory, environment, "");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void tenonReadsTheSettings(Map<String, String> lines) {
    InProcess tenon = prepare(lines);

    if (lines.containsKey("fails")) {
      assertThat(tenon.fails("init")).contains(lines.get("fails"));
      assertThat(aws.readers).isEmpty();
    } else {
      tenon.ok("init");
      assertThat(aws.readers).containsExactly(lines.get("as"));
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void openTofuReadsThemTheSameWay(Map<String, String> lines) {
    Cli.Result result = new Cli(Peers.tofu(), directory, prepare(lines).environment()).run("init");

    assertThat(result.status())
        .as("%s: %s", lines, result.text())
        .isEqualTo(lines.containsKey("fails") ? 1 : 0);
    assertThat(aws.readers).containsExactlyElementsOf(Stream.ofNullable(lines.get("as")).toList());
  }

  @Test
  void aProfilesRoleIsAssumedWithItsOptions() {
    prepare(
            Map.of(
                "config",
                "[default]|KEYS:D|role_arn = ROLE:r|role_session_name = ada|external_id = x|duration_seconds = 7200"))
        .ok("init");

    assertThat(aws.stsCalls)
        .singleElement()
        .satisfies(
            call ->
                assertThat(call)
                    .containsEntry("RoleSessionName", "ada")
                    .containsEntry("ExternalId", "x")
                    .containsEntry("DurationSeconds", "7200"));
  }

  @SuppressWarnings("deprecation")
  private static String cacheOf(String owner) {
    return ".home/.aws/sso/cache/" + Hashing.sha1().hashString(owner, UTF_8) + ".json";
  }

  @Test
  void anSsoTokenThatHasExpiredIsRefreshedForTheNextProgramToo() {
    InProcess tenon =
        prepare(Map.of("config", SSO))
            .write(
                cacheOf("work"),
                """
                {"accessToken": "old", "expiresAt": "2020-01-01T00:00:00Z", "refreshToken": "r", "clientId": "c", "clientSecret": "s", "region": "kept"}""");

    tenon.ok("init");

    assertThat(aws.readers).containsExactly("SSO.fresh eu-west-1");
    assertThat(tenon.read(cacheOf("work"))).contains("\"fresh\"", "\"next\"", "\"kept\"");
  }

  @Test
  void aSessionOfAwsLoginIsUsedAndRenewedAndNeverGivesWayToTheMachine() throws Exception {
    String session = "arn:aws:iam::111111111111:user/u";
    String cache =
        ".home/.aws/login/cache/" + Hashing.sha256().hashString(session, UTF_8) + ".json";
    KeyPairGenerator keys = KeyPairGenerator.getInstance("EC", new BouncyCastleProvider());
    keys.initialize(new ECGenParameterSpec("secp256r1"));
    StringWriter pem = new StringWriter();
    try (JcaPEMWriter writer = new JcaPEMWriter(pem)) {
      writer.writeObject(keys.generateKeyPair().getPrivate());
    }
    String token =
        """
        {"accessToken": {"accessKeyId": "CACHED", "secretAccessKey": "hunter2", "sessionToken": "t", "accountId": "1", "expiresAt": "YEAR-01-01T00:00:00Z"},
         "tokenType": "aws_sigv4", "clientId": "c", "refreshToken": "r", "dpopKey": "%s"}"""
            .formatted(pem.toString().replace("\n", "\\n"));
    InProcess tenon = prepare(Map.of("config", "[default]|login_session = " + session));

    assertThat(tenon.fails("init")).contains("aws login --profile default");
    assertThat(tenon.write(cache, token.replace("\"hunter2\"", "hunter2")).fails("init"))
        .contains("aws login --profile default")
        .doesNotContain("hunter2");
    tenon.write(cache, token.replace("YEAR", "2099")).ok("init");
    assertThat(aws.readers).containsExactly("CACHED eu-west-1");

    aws.readers.clear();
    tenon.write(cache, token.replace("YEAR", "2020")).ok("init");
    assertThat(aws.readers).containsExactly("RENEWED eu-west-1");
    assertThat(tenon.read(cache)).contains("RENEWED", "\"next\"");
  }

  @Test
  void anOlderSsoProfileFindsItsTokenByItsUrl() {
    prepare(
            Map.of(
                "config",
                "[default]|sso_start_url = https://portal.test/start|sso_region = us-west-2|sso_account_id = 1|sso_role_name = r"))
        .write(
            cacheOf("https://portal.test/start"),
            "{\"accessToken\": \"cached\", \"expiresAt\": \"2099-01-01T00:00:00Z\"}")
        .ok("init");

    assertThat(aws.readers).containsExactly("SSO.cached eu-west-1");
  }

  @Test
  void aProcessThatWaitsForAPersonIsNotHeldToTheTimeLimit() {
    prepare(
            Map.of(
                "config",
                "[default]|credential_process = sleep 2.2&&sh keys.sh",
                "env",
                "NAME=SLOW TENON_BACKEND_TIMEOUT=2"))
        .ok("init");

    assertThat(aws.readers).containsExactly("SLOW0 eu-west-1");
  }

  @Test
  void whatAProcessPrintsIsNotRepeatedInAnError() {
    InProcess tenon =
        prepare(
            Map.of("config", "[default]|credential_process = echo $NAME", "env", "NAME=hunter2"));

    assertThat(tenon.fails("init")).contains("other than JSON").doesNotContain("hunter2");
  }

  @Test
  void aServersNameMayHaveAnUnderscore() {
    prepare(
            Map.of(
                "config",
                "[default]|KEYS:D|role_arn = ROLE:r",
                "env",
                "AWS_ENDPOINT_URL=http://state_server.test:9000 AWS_ENDPOINT_URL_STS=http://sts_server.test"))
        .ok("init");

    assertThat(aws.readers).containsExactly("r.D eu-west-1");
    assertThat(aws.hosts).containsExactlyInAnyOrder("state_server.test:9000", "sts_server.test");
  }

  private AwsConnection connection(Map<String, String> lines) {
    Workplace place = new Workplace(directory, prepare(lines).environment());
    return new AwsConnection(new GivenArguments("backend", "s3", Value.object(Map.of()), place));
  }

  @Test
  void configuredServersCanBeIgnored() {
    assertThat(
            connection(
                    Map.of(
                        "config",
                        "[default]|ignore_configured_endpoint_urls = true|endpoint_url = SERVER"))
                .endpoint("s3"))
        .isEmpty();
  }

  /** The request is stopped before it is sent. A proxy or a private endpoint may allow no other. */
  @Test
  void theOldestRegionIsReachedByItsOwnName() {
    ExecutionInterceptor stop =
        new ExecutionInterceptor() {
          @Override
          public void beforeTransmission(
              Context.BeforeTransmission context, ExecutionAttributes attributes) {
            throw new IllegalStateException(context.httpRequest().host());
          }
        };
    S3ClientBuilder stopping =
        S3Client.builder()
            .addPlugin(
                client ->
                    client.overrideConfiguration(options -> options.addExecutionInterceptor(stop)));
    S3Client s3 =
        connection(Map.of("env", "AWS_ENDPOINT_URL="))
            .client(stopping, "s3", "us-east-1", AnonymousCredentialsProvider.create());

    assertThatThrownBy(() -> s3.headObject(object -> object.bucket("states").key("a")))
        .hasMessage("states.s3.us-east-1.amazonaws.com");
  }

  @Test
  void theMetadataServiceIsAskedWithATokenWhereTheSettingsSay() throws IOException {
    AwsConnection connection =
        connection(Map.of("config", "[default]|ec2_metadata_service_endpoint = SERVER"));

    assertThat(MachineKeys.of(connection)).isEmpty();
    assertThat(MachineKeys.address(connection)).hasToString(aws.url());
    assertThat(
            new MachineKeys(URI.create(aws.url()), true, connection.arguments().place())
                .fetch()
                .id())
        .isEqualTo("MACHINE.pass");
  }

  @Test
  void keysAreRenewedBeforeTheyExpireAndKeptWhileThatFails() throws IOException {
    Instant[] now = {Instant.EPOCH};
    Deque<String> answers = new ArrayDeque<>(List.of("first", "", "second", ""));
    AwsKeys.Source keys =
        new RenewedKeys(
            () -> {
              String id = answers.pop();
              if (id.isEmpty()) {
                throw new IOException("down");
              }
              return new AwsKeys(id, "s", "t", now[0].plusSeconds(900));
            },
            () -> now[0]);

    List<String> used = new ArrayList<>();
    for (int second : List.of(0, 599, 600, 601, 760)) {
      now[0] = Instant.ofEpochSecond(second);
      used.add(keys.fetch().id());
    }
    now[0] = Instant.ofEpochSecond(2000);

    assertThat(used).containsExactly("first", "first", "first", "first", "second");
    assertThatThrownBy(keys::fetch).hasMessage("down");
  }
}
