package dev.tenon.client.internal.net;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses a proxy by {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY}. */
public final class Proxies {
  private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[^:]*):([0-9]+)");

  private Proxies() {}

  /** The proxy's URL, which may hold a user and a password. Loopback is never proxied. */
  public static Optional<URI> forUrl(URI url, Map<String, String> environment) {
    boolean secure = "https".equals(url.getScheme());
    String variable = secure ? "HTTPS_PROXY" : "HTTP_PROXY";
    String setting = setting(environment, variable);
    if (setting.isEmpty()) {
      return Optional.empty();
    }
    String host = bare(url.getHost());
    int port = url.getPort() >= 0 ? url.getPort() : secure ? 443 : 80;
    for (String exception : ("127.0.0.0/8,::1," + setting(environment, "NO_PROXY")).split(",")) {
      if (host.equals("localhost") || matches(exception.strip(), host, port)) {
        return Optional.empty();
      }
    }
    return Optional.of(parse(variable, setting.contains("://") ? setting : "http://" + setting));
  }

  /** The address of a proxy that {@link #forUrl} gave. */
  public static Proxy address(URI proxy) {
    boolean socks = proxy.getScheme().startsWith("socks5");
    int port = proxy.getPort() >= 0 ? proxy.getPort() : socks ? 1080 : 80;
    return new Proxy(
        socks ? Proxy.Type.SOCKS : Proxy.Type.HTTP, new InetSocketAddress(proxy.getHost(), port));
  }

  private static URI parse(String variable, String setting) {
    // The setting may hold a password, so no message repeats it.
    DiagnosticException invalid =
        Diagnostic.error(
                "Invalid " + variable,
                "It must be an http:// or socks5:// URL, such as http://proxy.example.com:3128.")
            .exception();
    try {
      URI proxy = new URI(setting);
      if (proxy.getHost() == null || !proxy.getScheme().matches("http|socks5h?")) {
        throw invalid;
      }
      return proxy;
    } catch (URISyntaxException e) {
      throw invalid;
    }
  }

  private static String setting(Map<String, String> environment, String name) {
    String upper = environment.getOrDefault(name, "");
    return upper.isEmpty() ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "") : upper;
  }

  private static boolean matches(String exception, String host, int port) {
    if (exception.isEmpty() || exception.equals("*")) {
      return !exception.isEmpty();
    }
    Matcher withPort = WITH_PORT.matcher(exception);
    if (withPort.matches()) {
      return withPort.group(2).equals(Integer.toString(port))
          && matches(bare(withPort.group(1)), host, port);
    }
    IPAddress address = new IPAddressString(host).getAddress();
    if (address != null) {
      IPAddress range = new IPAddressString(exception).getAddress();
      return range != null && range.toPrefixBlock().contains(address);
    }
    String domain = bare(exception.startsWith("*.") ? exception.substring(1) : exception);
    return domain.startsWith(".") ? host.endsWith(domain) : ("." + host).endsWith("." + domain);
  }

  private static String bare(String host) {
    return host.replace("[", "").replace("]", "").toLowerCase(Locale.ROOT);
  }
}
