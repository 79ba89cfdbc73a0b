package dev.tenon.client.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.net.Login;
import dev.tenon.proto.internal.plugin.ProviderMain;
import dev.tenon.testing.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ProxySelector;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JDK's own clients in a provider's process, against the servers that test the core's. */
class ProviderNetworkTest {
  private static final String LOGIN = "me%40work:p%40ss%2Fw+rd@";
  private static final String BASIC =
      "Proxy-Authorization: " + new Login("me@work", "p@ss/w+rd").basic();

  private static SelfSigned site;

  @TempDir Path folder;
  private ScriptedServer server;
  private Cli java;

  /** Stands for a provider's main class. It prints a line for each argument, which is HOW=URL. */
  static final class Probe {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    public static void main(String[] requests) {
      for (String request : requests) {
        String[] parts = request.split("=", 2);
        try {
          System.out.println(answer(parts[0], URI.create(parts[1])));
        } catch (Exception e) {
          System.out.println(e);
        }
      }
    }

    private static Object answer(String how, URI url) throws Exception {
      return switch (how) {
        case "client" ->
            CLIENT
                .send(HttpRequest.newBuilder(url).build(), HttpResponse.BodyHandlers.ofString())
                .body();
        case "connection" -> new String(url.toURL().openStream().readAllBytes(), UTF_8);
        case "context" -> withAContextOfItsOwn(url);
        case "select" -> ProxySelector.getDefault().select(url);
        case "stranger" -> asAnotherProgram(url);
        default -> authorities(url);
      };
    }

    private static String withAContextOfItsOwn(URI url) throws Exception {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, null, null);
      HttpsURLConnection connection = (HttpsURLConnection) url.toURL().openConnection();
      connection.setSSLSocketFactory(context.getSocketFactory());
      return new String(connection.getInputStream().readAllBytes(), UTF_8);
    }

    private static String asAnotherProgram(URI url) throws IOException {
      try (Socket socket = new Socket()) {
        socket.connect(ProxySelector.getDefault().select(url).get(0).address());
        socket.getOutputStream().write("CONNECT other.test:443 HTTP/1.1\r\n\r\n".getBytes(UTF_8));
        return new String(socket.getInputStream().readAllBytes(), UTF_8).strip();
      }
    }

    /** Counts the default ones, after naming a store of the author's if the path is not empty. */
    private static int authorities(URI store) throws Exception {
      if (!store.getPath().isEmpty()) {
        System.setProperty("javax.net.ssl.trustStore", store.getPath());
      }
      TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
      factory.init((KeyStore) null);
      return ((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers().length;
    }
  }

  @BeforeAll
  static void certify() throws IOException {
    site = SelfSigned.of("localhost", "state.test");
  }

  @BeforeEach
  void start() throws Exception {
    Tls own = Tls.of(new Workplace(folder, Map.of())).checking(Tls.Check.NOTHING);
    server =
        new ScriptedServer(own.showing(site.certificate(), site.key()).orElseThrow().context());
    java =
        new Cli(Path.of(System.getProperty("java.home"), "bin", "java"), folder)
            .write("ca.pem", site.certificate())
            .write("hosts", "127.0.0.1 localhost\n")
            .with("CLASSPATH", System.getProperty("java.class.path"))
            .with("SSL_CERT_FILE", "ca.pem");
    for (String variable : List.of("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_DIR")) {
      java = java.with(variable, "").with(variable.toLowerCase(Locale.ROOT), "");
    }
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  private static List<String> probe(Cli java, String... requests) {
    Stream<String> words =
        Stream.of(
            "-XX:TieredStopAtLevel=1",
            "-Djdk.net.hosts.file=hosts",
            ProviderMain.class.getName(),
            Probe.class.getName());
    return java.ok(Stream.concat(words, Stream.of(requests)).toArray(String[]::new))
        .out()
        .lines()
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"http://, false", "'', true", "https://, true", "socks5://, true"})
  void everyClientGoesThroughTheProxyWithItsLogin(String scheme, boolean logsIn) {
    String proxy = scheme + (logsIn ? LOGIN : "") + "localhost:" + server.port();

    List<String> answers =
        probe(
            java.with("HTTPS_PROXY", proxy).with("http_proxy", proxy),
            "client=https://state.test/a",
            "connection=https://state.test/a",
            "context=https://state.test/a",
            "client=http://state.test/b",
            "client=http://state.test/b",
            "connection=http://state.test/b");

    assertThat(answers).hasSize(6).containsOnly("hello");
    if (scheme.startsWith("socks")) {
      assertThat(server.heard).filteredOn("SOCKS me@work:p@ss/w+rd"::equals).hasSize(6);
      assertThat(server.heard).filteredOn(head -> head.startsWith("GET /b ")).hasSize(3);
    } else {
      assertThat(server.heard)
          .filteredOn(
              head ->
                  head.startsWith("CONNECT state.test:443")
                      || head.startsWith("GET http://state.test/b"))
          .hasSize(6)
          .allMatch(head -> head.contains(BASIC) == logsIn);
    }
    assertThat(server.heard)
        .filteredOn(head -> head.startsWith("GET /"))
        .noneMatch(head -> head.contains(BASIC));
  }

  @Test
  void exceptionsLoopbackAndPlainSocketsStayDirectAndStrangersGetNowhere() {
    Cli proxied =
        java.with("HTTPS_PROXY", LOGIN + "localhost:" + server.port())
            .with("no_proxy", "inner.test");

    assertThat(
            probe(
                proxied,
                "select=https://a.inner.test",
                "select=https://127.0.0.1",
                "select=http://state.test",
                "select=socket://state.test:5432",
                "stranger=https://state.test"))
        .containsExactly("[DIRECT]", "[DIRECT]", "[DIRECT]", "[DIRECT]", "HTTP/1.1 403 Forbidden");
    assertThat(server.heard).isEmpty();
  }

  @Test
  void aProxyThatIsUntrustedOrInvalidFailsTheRequestAndShowsNoPassword() {
    Cli proxied =
        java.with("HTTPS_PROXY", "https://me:secret@localhost:" + server.port())
            .with("SSL_CERT_FILE", "")
            .with("HTTP_PROXY", "ftp://me:secret@localhost");

    List<String> answers =
        probe(proxied, "connection=https://state.test", "client=http://state.test");

    assertThat(answers.get(0)).contains("through the proxy localhost:", "PKIX");
    assertThat(answers.get(1)).contains("Invalid HTTP_PROXY");
    assertThat(answers).noneMatch(answer -> answer.contains("secret"));
  }

  @Test
  void theMachinesAuthoritiesReplaceTheRuntimesButNotTheAuthors() throws Exception {
    KeyStore own = KeyStore.getInstance("JKS");
    own.load(null, null);
    try (OutputStream out = Files.newOutputStream(folder.resolve("empty.jks"))) {
      own.store(out, new char[0]);
    }
    Cli onlyOne = java.with("SSL_CERT_FILE", "missing").with("SSL_CERT_DIR", "missing:" + folder);

    assertThat(
            probe(
                onlyOne,
                "authorities=",
                "client=https://localhost:" + server.port(),
                "authorities=empty.jks"))
        .containsExactly("1", "hello", "0");
  }
}
