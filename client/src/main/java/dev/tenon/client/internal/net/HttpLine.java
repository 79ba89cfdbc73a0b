package dev.tenon.client.internal.net;

import dev.tenon.client.internal.workdir.Release;
import dev.tenon.proto.internal.net.Login;
import dev.tenon.proto.internal.net.Proxies;
import dev.tenon.proto.internal.net.SocksSocket;
import dev.tenon.proto.internal.net.Urls;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hc.client5.http.ContextBuilder;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.ChainElement;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.CloseableHttpResponse;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.DefaultHttpClientConnectionOperator;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;
import org.apache.hc.core5.pool.PoolReusePolicy;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** Apache HttpClient, set up for the connections that go through one proxy, or through none. */
final class HttpLine {
  private static final String SENT = "tenon.sent";
  private static final String TARGET = "tenon.target";
  private static final int MOST_CONNECTIONS = 64;

  private final @Nullable URI proxy;
  private final CloseableHttpClient client;

  HttpLine(@Nullable URI proxy, Tls tls, Duration connecting, Duration silence) {
    this.proxy = proxy;
    this.client =
        HttpClients.custom()
            .setConnectionManager(pool(proxy, tls, connecting, silence))
            .setProxy(proxy == null || Proxies.isSocks(proxy) ? null : hostOf(proxy))
            .setDefaultRequestConfig(
                RequestConfig.custom().setProtocolUpgradeEnabled(false).build())
            .setUserAgent("Tenon/" + Release.VERSION)
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableContentCompression()
            .disableCookieManagement()
            .disableConnectionState()
            // The query may hold a token, so it is added after the library has logged the request.
            .addRequestInterceptorLast(
                (request, entity, context) ->
                    request.setPath((String) context.getAttribute(TARGET)))
            .addExecInterceptorAfter(
                ChainElement.CONNECT.name(),
                SENT,
                (request, scope, chain) -> {
                  scope.clientContext.setAttribute(SENT, true);
                  return chain.proceed(request, scope);
                })
            .build();
  }

  private static PoolingHttpClientConnectionManager pool(
      @Nullable URI proxy, Tls tls, Duration connecting, Duration silence) {
    URI socks = proxy != null && Proxies.isSocks(proxy) ? proxy : null;
    TlsSocketStrategy handshake =
        (socket, host, port, attachment, context) -> tls.secure(socket, host, port);
    PoolingHttpClientConnectionManager pool =
        new PoolingHttpClientConnectionManager(
            new DefaultHttpClientConnectionOperator(
                unused -> socks == null ? new Socket(Proxy.NO_PROXY) : new SocksSocket(socks),
                null,
                socks == null ? null : new LeftToTheProxy(),
                scheme -> scheme.equals("https") ? handshake : null),
            PoolConcurrencyPolicy.STRICT,
            PoolReusePolicy.LIFO,
            null,
            unused -> new UnloggedConnection());
    pool.setMaxTotal(MOST_CONNECTIONS);
    pool.setDefaultMaxPerRoute(MOST_CONNECTIONS);
    pool.setDefaultSocketConfig(
        SocketConfig.custom().setSoTimeout(Timeout.of(silence)).setTcpNoDelay(true).build());
    pool.setDefaultConnectionConfig(
        ConnectionConfig.custom()
            .setConnectTimeout(Timeout.of(connecting))
            .setSocketTimeout(Timeout.of(silence))
            // A write on a connection that the server has closed could not be repeated.
            .setValidateAfterInactivity(TimeValue.ZERO_MILLISECONDS)
            .build());
    return pool;
  }

  private static HttpHost hostOf(URI url) {
    return new HttpHost(
        url.getScheme().toLowerCase(Locale.ROOT), Urls.hostName(url), Urls.port(url, -1));
  }

  HttpReply exchange(HttpCall call) throws IOException {
    String route =
        Urls.shown(call.url()) + (proxy == null ? "" : " through the proxy " + Urls.server(proxy));
    HttpClientContext context = context();
    ClassicHttpRequest request = request(call);
    context.setAttribute(TARGET, target(call.url()));
    CloseableHttpResponse response;
    try {
      response =
          CloseableHttpResponse.adapt(client.executeOpen(hostOf(call.url()), request, context));
    } catch (IOException e) {
      throw ConnectionFailure.of(route, e, context.getAttribute(SENT) != null);
    }
    int status = response.getCode();
    // The library hands a refused tunnel on as the server's answer, where 404 would mean "no
    // state".
    if (context.getAttribute(SENT) == null || (status == 407 && proxy != null)) {
      response.close(CloseMode.IMMEDIATE);
      String why =
          status == 407 ? Proxies.LOGIN_REFUSED : "the proxy answered with status " + status;
      throw new ConnectionFailure("cannot reach " + route + ": " + why, false, status >= 500);
    }
    Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Header header : response.getHeaders()) {
      headers.computeIfAbsent(header.getName(), name -> new ArrayList<>()).add(header.getValue());
    }
    return new HttpReply(call.url(), status, headers, new Download(response, route));
  }

  /** The login goes with the first request, as some proxies hang up after asking for it. */
  private HttpClientContext context() {
    ContextBuilder context = ContextBuilder.create();
    Login login = proxy == null || Proxies.isSocks(proxy) ? null : Urls.login(proxy).orElse(null);
    if (proxy != null && login != null) {
      context.preemptiveBasicAuth(
          hostOf(proxy),
          new UsernamePasswordCredentials(login.user(), login.password().toCharArray()));
    }
    return context.build();
  }

  private static String target(URI given) {
    URI url = URI.create(given.toASCIIString());
    String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
    return url.getRawQuery() == null ? path : path + "?" + url.getRawQuery();
  }

  private static ClassicHttpRequest request(HttpCall call) throws IOException {
    ClassicHttpRequest request =
        new BasicClassicHttpRequest(call.method(), hostOf(call.url()), "/");
    Urls.login(call.url()).ifPresent(login -> request.setHeader("Authorization", login.basic()));
    for (Map.Entry<String, String> header : call.headers().entrySet()) {
      if (header
          .getValue()
          .chars()
          .anyMatch(letter -> letter != '\t' && Character.isISOControl(letter))) {
        throw new IOException(
            "the %s header for %s holds a control character"
                .formatted(header.getKey(), Urls.server(call.url())));
      }
      request.setHeader(header.getKey(), header.getValue());
    }
    request.removeHeaders("Content-Length");
    if (call.body().length > 0) {
      request.setEntity(new ByteArrayEntity(call.body(), null));
    }
    return request;
  }

  void close() {
    client.close(CloseMode.IMMEDIATE);
  }

  /** Closing it early drops the connection, where the library would read on to the end. */
  private static final class Download extends InputStream {
    private final CloseableHttpResponse response;
    private final InputStream content;
    private final String route;

    Download(CloseableHttpResponse response, String route) throws IOException {
      HttpEntity entity = response.getEntity();
      this.response = response;
      this.content = entity == null ? InputStream.nullInputStream() : entity.getContent();
      this.route = route;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      try {
        return content.read(buffer, offset, length);
      } catch (IOException e) {
        throw ConnectionFailure.of(route, e, true);
      }
    }

    @Override
    public void close() {
      response.close(CloseMode.IMMEDIATE);
    }
  }

  private static final class LeftToTheProxy extends SystemDefaultDnsResolver {
    @Override
    public List<InetSocketAddress> resolve(String host, int port) {
      return List.of(InetSocketAddress.createUnresolved(host, port));
    }
  }
}
