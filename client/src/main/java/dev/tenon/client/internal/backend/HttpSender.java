package dev.tenon.client.internal.backend;

import dev.tenon.client.internal.net.Http;
import dev.tenon.client.internal.net.HttpCall;
import dev.tenon.client.internal.net.HttpReply;
import dev.tenon.client.internal.net.Retries;
import dev.tenon.client.internal.net.Tls;
import dev.tenon.client.internal.state.StateStorage;
import dev.tenon.proto.internal.net.Login;
import dev.tenon.proto.internal.net.Proxies;
import dev.tenon.proto.internal.text.Quoting;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Sends the http backend's requests, with its credentials, headers and retries. */
final class HttpSender {
  private static final String AUTHORITY = "client_ca_certificate_pem";
  private static final String CERTIFICATE = "client_certificate_pem";
  private static final String KEY = "client_private_key_pem";

  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final TimeLimit limit;
  private final Retries retries;
  private final Http http;

  HttpSender(BackendSettings settings) {
    limit = TimeLimit.of(settings.place());
    http = limit.http(Proxies.of(settings.place().environment()), tls(settings));
    retries =
        new Retries(
            settings.count(2, "retry_max", "TF_HTTP_RETRY_MAX"),
            Duration.ofSeconds(settings.count(1, "retry_wait_min", "TF_HTTP_RETRY_WAIT_MIN")),
            Duration.ofSeconds(settings.count(30, "retry_wait_max", "TF_HTTP_RETRY_WAIT_MAX")));
    headers.putAll(settings.map("headers"));
    headers.forEach(
        (name, value) -> {
          if (!name.matches("[\\w-]+") || value.isBlank() || !value.matches("[\\t -~]+")) {
            throw settings.invalid("headers", "has a bad name or value at " + Quoting.quote(name));
          }
          if (name.matches(
              "(?i)content-(type|md5|length)|connection|expect|host|upgrade|transfer-encoding")) {
            throw settings.invalid("headers", "cannot set " + name);
          }
        });
    String user = settings.text("username", "TF_HTTP_USERNAME");
    Login login = new Login(user, settings.text("password", "TF_HTTP_PASSWORD"));
    if (!user.isEmpty() && headers.put("Authorization", login.basic()) != null) {
      throw settings.invalid("headers", "cannot set Authorization when there is a username");
    }
  }

  private static Tls tls(BackendSettings settings) {
    Tls tls = Tls.of(settings.place());
    if (settings.flag("skip_cert_verification")) {
      tls = tls.checking(Tls.Check.NOTHING);
    }
    if (!pem(settings, AUTHORITY).isEmpty()) {
      tls =
          tls.trustingOnly(pem(settings, AUTHORITY))
              .orElseThrow(() -> settings.invalid(AUTHORITY, "holds no certificate in PEM"));
    }
    if (pem(settings, CERTIFICATE).isEmpty() != pem(settings, KEY).isEmpty()) {
      throw settings.invalid(CERTIFICATE, "and \"" + KEY + "\" go together");
    }
    return pem(settings, KEY).isEmpty()
        ? tls
        : tls.showing(pem(settings, CERTIFICATE), pem(settings, KEY))
            .orElseThrow(() -> settings.invalid(KEY, "or its certificate is not valid PEM"));
  }

  private static String pem(BackendSettings settings, String name) {
    return settings.text(name, "TF_HTTP_" + name.toUpperCase(Locale.ROOT));
  }

  /**
   * A request that may still be under way is not repeated, as its copy could arrive after a later
   * one.
   *
   * @param isRepeatable asked before repeating one that the server may have carried out
   */
  Answer send(String method, URI url, byte[] body, BooleanSupplier isRepeatable)
      throws IOException {
    Map<String, String> all = new HashMap<>(headers);
    if (body.length > 0) {
      all.put("Content-Type", "application/json");
      all.put("Content-MD5", Checksums.base64("MD5", body));
    }
    HttpCall call = new HttpCall(method, url, all, body);
    return retries.run(
        () -> attempt(call),
        isRepeatable,
        reply -> new Answer(method, reply.status(), reply.body().readAllBytes()));
  }

  private HttpReply attempt(HttpCall call) throws IOException {
    ByteArrayOutputStream received = new ByteArrayOutputStream();
    HttpReply reply =
        limit.run(
            http,
            () -> (long) call.body().length + received.size(),
            () -> {
              try (HttpReply open = http.follow(call)) {
                open.body().transferTo(received);
                return open.withBody(received.toByteArray());
              }
            });
    if (reply.status() == 504 && !call.onlyReads()) {
      throw new StateStorage.Unanswered(
          "the server answered " + call.method() + " with status 504");
    }
    return reply;
  }

  void close() {
    http.close();
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Answer(String method, int status, byte[] body) {}
}
