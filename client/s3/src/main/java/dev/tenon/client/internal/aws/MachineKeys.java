package dev.tenon.client.internal.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.extension.GivenArguments;
import dev.tenon.client.internal.net.ConnectionFailure;
import dev.tenon.client.internal.net.Http;
import dev.tenon.client.internal.net.HttpCall;
import dev.tenon.client.internal.net.HttpReply;
import dev.tenon.client.internal.net.Retries;
import dev.tenon.client.internal.net.Tls;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.net.Proxies;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The role of an EC2 machine, from its metadata service.
 *
 * @param needsToken whether version 1 of the service, which has no token, is ruled out
 */
record MachineKeys(URI service, boolean needsToken, Workplace place) implements AwsKeys.Source {
  private static final String ORIGIN = "the machine's metadata service";
  private static final String ROLES = "/latest/meta-data/iam/security-credentials/";
  private static final int LONGEST_ANSWER = 1 << 20;

  /** Empty if look-ups are turned off. */
  static Optional<MachineKeys> of(AwsConnection connection) {
    GivenArguments arguments = connection.arguments();
    boolean isOff =
        arguments.has("skip_metadata_api_check")
            ? arguments.flag("skip_metadata_api_check")
            : arguments.place().firstVariable("AWS_EC2_METADATA_DISABLED").equalsIgnoreCase("true");
    return isOff
        ? Optional.empty()
        : Optional.of(
            new MachineKeys(
                address(connection),
                connection.isOn("ec2_metadata_v1_disabled"),
                arguments.place()));
  }

  static URI address(AwsConnection connection) {
    GivenArguments arguments = connection.arguments();
    String name = "ec2_metadata_service_endpoint";
    String usual =
        switch (connection.setting(name + "_mode").toLowerCase(Locale.ROOT)) {
          case "", "ipv4" -> "http://169.254.169.254";
          case "ipv6" -> "http://[fd00:ec2::254]";
          default -> throw arguments.invalid(name + "_mode", "must be IPv4 or IPv6");
        };
    String fallback = connection.profile().has(name) ? connection.profile().get(name) : usual;
    return arguments.url(
        name,
        arguments.textOr(fallback, name, "AWS_EC2_METADATA_SERVICE_ENDPOINT", "AWS_METADATA_URL"));
  }

  @Override
  public AwsKeys fetch() throws IOException {
    // Most machines have no such service, and must not wait long to learn that.
    try (Http http =
        new Http(Proxies.NONE, Tls.of(place), Duration.ofSeconds(1), Duration.ofSeconds(2))) {
      Map<String, String> token = token(http);
      String role = new String(get(http, ROLES, token), UTF_8).lines().findFirst().orElse("");
      if (!role.matches("[\\w+=,.@-]+")) {
        throw new IOException(ORIGIN + " names no role");
      }
      return AwsKeys.of(AwsKeys.parse(get(http, ROLES + role, token), ORIGIN), "Token", ORIGIN);
    }
  }

  /** Into a container the token's answer may not get, while version 1 works. */
  private Map<String, String> token(Http http) throws IOException {
    HttpCall call =
        new HttpCall(
            "PUT",
            service.resolve("/latest/api/token"),
            Map.of("X-aws-ec2-metadata-token-ttl-seconds", "300"),
            new byte[0]);
    try (HttpReply reply = http.exchange(call)) {
      return Map.of("X-aws-ec2-metadata-token", new String(content(reply), UTF_8));
    } catch (IOException e) {
      if (needsToken || (e instanceof ConnectionFailure failure && !failure.wasSent())) {
        throw e;
      }
      return Map.of();
    }
  }

  private byte[] get(Http http, String path, Map<String, String> headers) throws IOException {
    return Retries.USUAL.send(
        http, HttpCall.get(service.resolve(path), headers), MachineKeys::content);
  }

  static byte[] content(HttpReply reply) throws IOException {
    if (reply.status() != 200) {
      throw new IOException(reply.toString());
    }
    return reply.body().readNBytes(LONGEST_ANSWER);
  }
}
