package dev.tenon.client.internal.net;

import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.net.Proxies;
import dev.tenon.proto.internal.net.Urls;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Makes every HTTP request of Tenon and of the clouds' libraries. Threads may share it. */
public final class Http implements AutoCloseable {
  private static final int MOST_REDIRECTS = 10;

  private final Proxies proxies;
  private final Tls tls;
  private final Duration connecting;
  private final Duration silence;
  private final Map<Optional<URI>, HttpLine> linesByProxy = new ConcurrentHashMap<>();

  /** {@code connecting} and {@code silence} limit the waits for a connection and for a byte. */
  public Http(Proxies proxies, Tls tls, Duration connecting, Duration silence) {
    this.proxies = proxies;
    this.tls = tls;
    this.connecting = connecting;
    this.silence = silence;
  }

  /** With the proxies and the trust of the environment. */
  public static Http of(Workplace place) {
    return new Http(
        Proxies.of(place.environment()),
        Tls.of(place),
        Duration.ofSeconds(30),
        Duration.ofMinutes(1));
  }

  /** Sends the request once, and follows no redirect. {@link Retries} does more. */
  public HttpReply exchange(HttpCall call) throws IOException {
    if (!Urls.isWeb(call.url())) {
      throw new IOException(
          "only http and https URLs can be fetched, not " + Urls.shown(call.url()));
    }
    return linesByProxy
        .computeIfAbsent(
            proxies.forUrl(call.url()),
            proxy -> new HttpLine(proxy.orElse(null), tls, connecting, silence))
        .exchange(call);
  }

  /** A write that was redirected as a GET would seem to succeed, so that is not followed. */
  public HttpReply follow(HttpCall first) throws IOException {
    HttpCall call = first;
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      HttpReply reply = exchange(call);
      boolean keepsMethod = reply.status() == 307 || reply.status() == 308 || call.onlyReads();
      if (reply.status() / 100 != 3 || reply.header("Location").isEmpty() || !keepsMethod) {
        return reply;
      }
      reply.close();
      URI next = target(reply);
      if (Urls.isSecure(call.url()) && !Urls.isSecure(next)) {
        throw new IOException(Urls.shown(call.url()) + " redirects to a URL without TLS");
      }
      call = first.redirectedTo(next);
    }
    throw new IOException(
        Urls.shown(first.url()) + " redirects more than " + MOST_REDIRECTS + " times");
  }

  private static URI target(HttpReply redirect) throws IOException {
    try {
      return redirect.url().resolve(new URI(redirect.header("Location").replace(" ", "%20")));
    } catch (URISyntaxException e) {
      throw new IOException(Urls.shown(redirect.url()) + " redirects to an invalid URL", e);
    }
  }

  /** Drops every connection, even one in use. A later request makes a new one. */
  @Override
  public void close() {
    for (Optional<URI> proxy : List.copyOf(linesByProxy.keySet())) {
      Optional.ofNullable(linesByProxy.remove(proxy)).ifPresent(HttpLine::close);
    }
  }
}
