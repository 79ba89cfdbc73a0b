package dev.tenon.client.internal.aws;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * STS, SSO, a container's agent and an empty bucket, on loopback. The keys of a role are called
 * {@code ROLE.CALLER}, so a request shows the whole chain that led to it.
 */
final class StandInAws implements AutoCloseable {
  private static final String LATER = "2099-01-01T00:00:00Z";

  /** For each read of a state: the key's ID, the region, and what stands before the bucket. */
  final Set<String> readers = ConcurrentHashMap.newKeySet();

  final List<Map<String, String>> stsCalls = new CopyOnWriteArrayList<>();
  final Set<String> hosts = ConcurrentHashMap.newKeySet();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  StandInAws() throws IOException {
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      String authorization = header(exchange, "Authorization");
      Matcher signer = Pattern.compile("Credential=([^/]+)/\\d+/([^/]+)").matcher(authorization);
      String caller = signer.find() ? signer.group(1) : "";
      hosts.add(header(exchange, "Host"));
      if (body.startsWith("Action=")) {
        reply(exchange, 200, sts(body, caller));
      } else if (path.equals("/container")) {
        reply(exchange, 200, keys("CONTAINER" + authorization));
      } else if (path.equals("/federation/credentials")) {
        reply(
            exchange,
            200,
            """
            {"roleCredentials": {"accessKeyId": "SSO.%s", "secretAccessKey": "s", "sessionToken": "t", "expiration": 4070908800000}}"""
                .formatted(header(exchange, "x-amz-sso_bearer_token")));
      } else if (path.equals("/v1/token") && !header(exchange, "DPoP").isEmpty()) {
        reply(
            exchange,
            200,
            """
            {"accessToken": {"accessKeyId": "RENEWED", "secretAccessKey": "s", "sessionToken": "t"}, "tokenType": "aws_sigv4", "expiresIn": 900, "refreshToken": "next"}""");
      } else if (path.equals("/token")) {
        reply(
            exchange,
            200,
            "{\"accessToken\": \"fresh\", \"expiresIn\": 3600, \"refreshToken\": \"next\"}");
      } else if (path.equals("/latest/api/token")) {
        reply(exchange, 200, "pass");
      } else if (path.startsWith("/latest/")) {
        reply(
            exchange,
            200,
            path.endsWith("/")
                ? "web\n"
                : keys("MACHINE." + header(exchange, "X-aws-ec2-metadata-token")));
      } else if (path.endsWith("/states/a")) {
        readers.add((caller + " " + signer.group(2) + " " + path.replace("/states/a", "")).strip());
        reply(exchange, 404, "<Error><Code>NoSuchKey</Code></Error>");
      } else {
        reply(
            exchange, 200, "<ListBucketResult><IsTruncated>false</IsTruncated></ListBucketResult>");
      }
    }
  }

  private static String header(HttpExchange exchange, String name) {
    return Objects.toString(exchange.getRequestHeaders().getFirst(name), "");
  }

  private static String keys(String id) {
    return "{\"AccessKeyId\": \"%s\", \"SecretAccessKey\": \"s\", \"Token\": \"t\", \"Expiration\": \"%s\"}"
        .formatted(id, LATER);
  }

  private String sts(String body, String caller) {
    Map<String, String> form = new HashMap<>();
    for (String pair : body.split("&")) {
      form.put(pair.split("=", 2)[0], URLDecoder.decode(pair.split("=", 2)[1], UTF_8));
    }
    stsCalls.add(form);
    String role = form.getOrDefault("RoleArn", "").replaceAll(".*/", "");
    return """
        <ACTIONResponse><ACTIONResult><Account>111111111111</Account><Arn>arn:aws:iam::111111111111:user/u</Arn>
        <Credentials><AccessKeyId>%s.%s</AccessKeyId><SecretAccessKey>s</SecretAccessKey>
        <SessionToken>t</SessionToken><Expiration>%s</Expiration></Credentials></ACTIONResult></ACTIONResponse>"""
        .formatted(role, form.getOrDefault("WebIdentityToken", caller), LATER)
        .replace("ACTION", form.get("Action"));
  }

  private static void reply(HttpExchange exchange, int status, String text) throws IOException {
    byte[] body = exchange.getRequestMethod().equals("HEAD") ? new byte[0] : text.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
