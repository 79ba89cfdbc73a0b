package dev.tenon.proto.internal.net;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gives Java's HTTP clients the proxies of the environment. Other sockets stay direct, as in Go.
 */
final class MachineProxySelector extends ProxySelector {
  private final Proxies proxies;
  private final ProxySelector java;
  private final Map<URI, ProxyRelay> relays = new ConcurrentHashMap<>();

  MachineProxySelector(Proxies proxies, ProxySelector java) {
    this.proxies = proxies;
    this.java = java;
  }

  static void install(Proxies proxies) {
    ProxySelector present = getDefault();
    if (present != null && present.getClass().getModule().equals(ProxySelector.class.getModule())) {
      setDefault(new MachineProxySelector(proxies, present));
    }
  }

  @Override
  public List<Proxy> select(URI url) {
    boolean isLeftToJava =
        !Urls.isWeb(url)
            || System.getProperty((Urls.isSecure(url) ? "https" : "http") + ".proxyHost") != null;
    URI proxy = isLeftToJava ? null : proxies.forUrl(url).orElse(null);
    if (proxy == null) {
      return java.select(url);
    }
    boolean isPlain = "http".equalsIgnoreCase(proxy.getScheme()) && Urls.login(proxy).isEmpty();
    return List.of(
        new Proxy(
            Proxy.Type.HTTP,
            isPlain
                ? InetSocketAddress.createUnresolved(Urls.hostName(proxy), Urls.port(proxy))
                : relays.computeIfAbsent(proxy, ProxyRelay::start).admit(url)));
  }

  @Override
  public void connectFailed(URI url, SocketAddress proxy, IOException failure) {}
}
