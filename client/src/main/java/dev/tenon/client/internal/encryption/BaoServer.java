package dev.tenon.client.internal.encryption;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.CharMatcher;
import com.google.common.net.UrlEscapers;
import dev.tenon.client.internal.extension.GivenArguments;
import dev.tenon.client.internal.net.Http;
import dev.tenon.client.internal.net.HttpCall;
import dev.tenon.client.internal.net.HttpReply;
import dev.tenon.client.internal.net.Pem;
import dev.tenon.client.internal.net.Retries;
import dev.tenon.client.internal.net.Tls;
import dev.tenon.proto.internal.net.Proxies;
import dev.tenon.proto.internal.net.Urls;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An OpenBao or Vault server, reached as the arguments and their clients' variables say. */
record BaoServer(GivenArguments arguments) {
  private static final int MOST_BYTES = 1 << 20;

  /** Returns the answer's {@code data}. It may be sent twice, so it must change nothing. */
  JsonNode write(List<String> path, JsonNode request) throws IOException {
    for (String unsupported : List.of("TLS_SERVER_NAME", "CAPATH", "SRV_LOOKUP")) {
      if (!variable(unsupported).isEmpty()) {
        throw new IOException(
            "Tenon does not support BAO_%1$s or VAULT_%1$s".formatted(unsupported));
      }
    }
    String address =
        first(
            variable("AGENT_ADDR"),
            arguments.text("address"),
            variable("ADDR"),
            "https://127.0.0.1:8200");
    URI url =
        arguments.url(
            "address",
            CharMatcher.is('/').trimTrailingFrom(address)
                + path.stream()
                    .map(UrlEscapers.urlPathSegmentEscaper()::escape)
                    .collect(joining("/", "/v1/", "")));
    Map<String, String> headers = new HashMap<>();
    headers.put("X-Vault-Request", "true");
    headers.put("X-Vault-Token", first(arguments.text("token"), variable("TOKEN")).strip());
    headers.put("X-Vault-Namespace", variable("NAMESPACE"));
    headers.values().removeIf(String::isEmpty);
    HttpCall call = new HttpCall("PUT", url, headers, request.toString().getBytes(UTF_8));
    try (Http http = new Http(proxies(), tls(), Duration.ofSeconds(30), Duration.ofMinutes(1))) {
      return Retries.USUAL.run(() -> toActiveNode(http, call), () -> true, BaoServer::dataOf);
    }
  }

  /** A standby names the node that is active, which needs the token too. */
  private HttpReply toActiveNode(Http http, HttpCall call) throws IOException {
    HttpReply reply = http.exchange(call);
    if (reply.status() != 307) {
      return reply;
    }
    reply.close();
    URI active = arguments.url("address", reply.header("Location"));
    if (Urls.isSecure(call.url()) && !Urls.isSecure(active)) {
      throw new IOException(Urls.shown(call.url()) + " redirects to a URL without TLS");
    }
    return http.exchange(new HttpCall(call.method(), active, call.headers(), call.body()));
  }

  private static JsonNode dataOf(HttpReply reply) throws IOException {
    JsonNode answer;
    try {
      answer = new ObjectMapper().readTree(reply.body().readNBytes(MOST_BYTES));
    } catch (JsonProcessingException e) {
      throw new IOException(reply + ", and not with JSON");
    }
    if (reply.status() != 200) {
      throw new IOException(
          reply + ": " + answer.path("errors").path(0).asText("no reason").strip());
    }
    return answer.path("data");
  }

  private Proxies proxies() {
    String proxy = first(variable("PROXY_ADDR"), variable("HTTP_PROXY"));
    return proxy.isEmpty()
        ? Proxies.of(arguments.place().environment())
        : new Proxies(proxy, proxy, "");
  }

  private Tls tls() throws IOException {
    Tls tls = Tls.of(arguments.place());
    if (variable("SKIP_VERIFY").matches("(?i)1|t|true")) {
      tls = tls.checking(Tls.Check.NOTHING);
    }
    String authorities = first(file("CACERT"), variable("CACERT_BYTES"));
    if (!authorities.isEmpty()) {
      tls =
          tls.trustingOnly(authorities)
              .orElseThrow(() -> new IOException("BAO_CACERT holds no certificate"));
    }
    return variable("CLIENT_CERT").isEmpty()
        ? tls
        : tls.showing(file("CLIENT_CERT"), file("CLIENT_KEY"))
            .orElseThrow(
                () ->
                    new IOException(
                        "BAO_CLIENT_CERT and BAO_CLIENT_KEY are no certificate and key in PEM"));
  }

  private String file(String name) throws IOException {
    return variable(name).isEmpty()
        ? ""
        : Pem.read(arguments.place().directory().resolve(variable(name)));
  }

  private String variable(String name) {
    return arguments.place().firstVariable("BAO_" + name, "VAULT_" + name);
  }

  private static String first(String... choices) {
    return Stream.of(choices).filter(choice -> !choice.isEmpty()).findFirst().orElse("");
  }
}
