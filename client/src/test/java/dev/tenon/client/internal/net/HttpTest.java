package dev.tenon.client.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.net.Login;
import dev.tenon.proto.internal.net.Proxies;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

class HttpTest {
  private static final Retries QUICKLY = new Retries(2, Duration.ZERO, Duration.ZERO);
  private static final String LOGIN = "me%40work:p@ss%2Fw+rd";
  private static final String BASIC = new Login("me@work", "p@ss/w+rd").basic();
  private static SelfSigned certificate;

  @TempDir Path directory;
  private final Map<String, String> environment = new HashMap<>();
  private ScriptedServer server;

  @BeforeAll
  static void certify() throws IOException {
    certificate = SelfSigned.of("localhost", "state.test");
  }

  @BeforeEach
  void serve() throws IOException {
    Tls own =
        Tls.of(place())
            .checking(Tls.Check.NOTHING)
            .showing(certificate.certificate(), certificate.key())
            .orElseThrow();
    server = new ScriptedServer(own.context());
    Files.writeString(
        Files.createDirectory(directory.resolve("ours")).resolve("a.pem"),
        certificate.certificate());
    environment.put("SSL_CERT_FILE", "ours/a.pem");
    environment.put("SSL_CERT_DIR", "none");
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  private Workplace place() {
    return new Workplace(directory, environment);
  }

  private String local(String scheme) {
    return scheme + "://localhost:" + server.port() + "/";
  }

  private String send(String method, String url) throws IOException {
    try (Http http = Http.of(place())) {
      return QUICKLY.send(
          http,
          new HttpCall(
              method, URI.create(url), Map.of("Authorization", "Bearer hunter2"), new byte[0]),
          reply -> reply.status() + " " + new String(reply.body().readAllBytes(), UTF_8));
    }
  }

  @ParameterizedTest
  @CsvSource({"http, http", "http, https", "https, http", "https, https"})
  void aProxyGetsItsLoginAndTheServerDoesNot(String proxy, String target) throws IOException {
    environment.put(target + "_proxy", proxy + "://" + LOGIN + "@localhost:" + server.port());

    assertThat(send("GET", target + "://state.test/a?b")).isEqualTo("200 hello");

    List<String> requests = server.heard.stream().filter(line -> !line.startsWith("TLS")).toList();
    assertThat(requests.get(0)).contains("Proxy-Authorization: " + BASIC);
    if (target.equals("https")) {
      assertThat(requests.get(0)).startsWith("CONNECT state.test:443 ").doesNotContain("hunter2");
      assertThat(requests.get(1)).startsWith("GET /a?b ").doesNotContain(BASIC);
      assertThat(server.heard).contains("TLS state.test");
    } else {
      assertThat(requests)
          .singleElement()
          .asString()
          .startsWith("GET http://state.test/a?b ")
          .doesNotContain("Upgrade");
    }
  }

  @Test
  void aSocksProxyGetsItsLoginAndLooksTheHostUp() throws IOException {
    environment.put("HTTPS_PROXY", "socks5://" + LOGIN + "@localhost:" + server.port());

    assertThat(send("GET", "https://state.test/")).isEqualTo("200 hello");
    assertThat(server.heard).startsWith("SOCKS me@work:p@ss/w+rd", "SOCKS state.test:443");
  }

  @ParameterizedTest
  @CsvSource({"407 No, another login", "404 No, proxy answered with status 404"})
  void aProxysRefusalIsNotTakenForTheServersAnswer(String status, String message) {
    environment.put("HTTPS_PROXY", "me:secret@localhost:" + server.port());
    server.tunnelStatus = status;

    assertThatThrownBy(() -> send("GET", "https://state.test/?token=secret"))
        .hasMessageContainingAll(message, "proxy localhost:")
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "me:secret%@localhost",
        "http://secret:1/2@localhost",
        "ftp://me:secret@localhost",
        "me:a secret@localhost"
      })
  void anInvalidProxyIsRefusedWithoutItsPassword(String proxy) {
    environment.put("HTTPS_PROXY", proxy);

    assertThatThrownBy(
            () -> Proxies.of(place().environment()).forUrl(URI.create("https://state.test/")))
        .hasMessageContaining("HTTPS_PROXY")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aServerNeedsATrustedSignerAndItsOwnName() throws IOException {
    assertThatThrownBy(() -> send("GET", "https://127.0.0.1:" + server.port()))
        .hasMessageContaining("no trusted connection");

    environment.clear();
    assertThatThrownBy(() -> send("GET", local("https"))).hasMessageContaining("SSL_CERT_FILE");
    assertThat(server.heard).allMatch(line -> line.startsWith("TLS"));

    Files.writeString(
        directory.resolve("ours/broken.pem"),
        "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----");
    environment.putAll(Map.of("SSL_CERT_FILE", "missing.pem", "SSL_CERT_DIR", "none:ours"));
    assertThat(send("GET", local("https"))).isEqualTo("200 hello");
  }

  @Test
  void aReadIsRepeatedWhenItIsDroppedOrCutShort() throws IOException {
    server.answer(ScriptedServer.DROP, "200 OK\nContent-Length: 9\n\nhalf");

    assertThat(send("GET", local("http"))).isEqualTo("200 hello");
  }

  @Test
  void aWriteIsRepeatedOnlyWhenItWasTurnedAway() throws IOException {
    server.answer(ScriptedServer.DROP, "500 No\n\nperhaps", "429 No\n\n", "503 No\n\n");

    assertThatThrownBy(() -> send("POST", local("http"))).hasMessageContaining("no whole answer");
    assertThat(send("POST", local("http"))).isEqualTo("500 perhaps");
    assertThat(send("POST", local("http"))).isEqualTo("200 hello");
    assertThat(server.heard).hasSize(5);
  }

  @Test
  void theServerMayNameThePause() throws IOException {
    server.answer("429 No\nRetry-After: 1\n\n");
    long start = System.nanoTime();

    assertThat(send("GET", local("http"))).isEqualTo("200 hello");
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));

    String date =
        DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
            .format(ZonedDateTime.now(ZoneOffset.UTC).plusSeconds(60));
    assertThat(Retries.namedPause(date).orElseThrow())
        .isBetween(Duration.ofSeconds(1), Duration.ofSeconds(60));
    assertThat(Retries.namedPause("86400")).contains(Duration.ofMinutes(2));
    assertThat(Retries.namedPause("soon")).isEmpty();
  }

  @Test
  void aRedirectKeepsTheTokenOnlyAtTheSameServerAndNeverLeavesTls() throws IOException {
    server.answer(
        "302 Moved\nLocation: /next\n\n",
        "302 Moved\nLocation: http://127.0.0.1:" + server.port() + "\n\n");
    send("GET", local("http"));
    assertThat(server.heard)
        .extracting(head -> head.contains("hunter2"))
        .containsExactly(true, true, false);

    server.answer("302 Moved\nLocation: " + local("http") + "\n\n");
    assertThatThrownBy(() -> send("GET", local("https"))).hasMessageContaining("without TLS");
  }

  @Test
  void anEmbeddersDebugLogGetsNoHeaderAndNoBody() throws IOException {
    environment.put("HTTP_PROXY", LOGIN + "@localhost:" + server.port());
    Logger library = (Logger) LoggerFactory.getLogger("org.apache.hc");
    ListAppender<ILoggingEvent> log = new ListAppender<>();
    log.start();
    library.addAppender(log);
    library.setLevel(Level.TRACE);
    try {
      send("GET", "http://state_server.test/?token=hunter2");
    } finally {
      library.setLevel(null);
      library.detachAppender(log);
    }

    assertThat(log.list)
        .isNotEmpty()
        .extracting(ILoggingEvent::getFormattedMessage)
        .allSatisfy(line -> assertThat(line).doesNotContain("hunter2", "hello", "w+rd", BASIC));
  }
}
