package dev.tenon.proto.internal.net;

import com.google.common.net.InetAddresses;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.math.BigInteger;
import java.net.IDN;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Chooses a proxy as Go programs do. Each setting may be "".
 *
 * @param http for http URLs, as in {@code HTTP_PROXY}
 * @param https for https URLs, as in {@code HTTPS_PROXY}
 * @param exceptions as in {@code NO_PROXY}
 */
public record Proxies(String http, String https, String exceptions) {
  public static final Proxies NONE = new Proxies("", "", "");
  public static final String LOGIN_REFUSED =
      "the proxy wants another login; check the user and the password in its URL";

  private static final Pattern BLOCK = Pattern.compile("([^/]+)(?:/([0-9]{1,3}))?");
  private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[^:]*):([^:]*)");

  public static Proxies of(Map<String, String> environment) {
    return new Proxies(
        variable(environment, "HTTP_PROXY"),
        variable(environment, "HTTPS_PROXY"),
        variable(environment, "NO_PROXY"));
  }

  private static String variable(Map<String, String> environment, String name) {
    String value = environment.getOrDefault(name, "");
    return value.isEmpty() ? environment.getOrDefault(name.toLowerCase(Locale.ROOT), "") : value;
  }

  /** The proxy's URL, which may hold a user and a password. Loopback is never proxied. */
  public Optional<URI> forUrl(URI url) {
    String setting = (Urls.isSecure(url) ? https : http).strip();
    if (setting.isEmpty()) {
      return Optional.empty();
    }
    String host = Urls.hostName(url);
    for (String exception : ("127.0.0.0/8,::1," + exceptions).toLowerCase(Locale.ROOT).split(",")) {
      if (host.equals("localhost") || matches(exception.strip(), host, Urls.port(url))) {
        return Optional.empty();
      }
    }
    return Optional.of(
        parse(
            Urls.isSecure(url) ? "HTTPS_PROXY" : "HTTP_PROXY",
            setting.contains("://") ? setting : "http://" + setting));
  }

  private static URI parse(String variable, String setting) {
    try {
      URI proxy = new URI(setting);
      // A password with a bare slash or the like would be taken for the host, and then be shown.
      boolean isWhole = setting.indexOf('@') < 0 || !setting.matches(".*://.*[/?#].*@.*");
      if (isWhole && (Urls.isWeb(proxy) || (isSocks(proxy) && Urls.hasServer(proxy)))) {
        return proxy;
      }
    } catch (URISyntaxException e) {
      // Its message would show the password.
    }
    throw Diagnostic.error(
            "Invalid " + variable,
            "It must be an http://, https:// or socks5:// URL, such as http://proxy.example.com:3128. Signs in a password must be percent-encoded.")
        .exception();
  }

  public static boolean isSocks(URI proxy) {
    return String.valueOf(proxy.getScheme()).matches("(?i)socks5h?");
  }

  private static boolean matches(String exception, String host, int port) {
    if (exception.equals("*")) {
      return true;
    }
    Matcher withPort = WITH_PORT.matcher(exception);
    boolean hasPort = withPort.matches();
    if (hasPort && !withPort.group(2).isEmpty() && !withPort.group(2).equals("" + port)) {
      return false;
    }
    String name = hasPort ? withPort.group(1).replaceAll("^\\[|]$", "") : exception;
    if (InetAddresses.isInetAddress(host)) {
      return contains(name, InetAddresses.forString(host).getAddress());
    }
    String domain = ascii(name.startsWith("*.") ? name.substring(1) : name);
    return !domain.isEmpty()
        && (domain.startsWith(".") ? host.endsWith(domain) : ("." + host).endsWith("." + domain));
  }

  /** Whether the text is that address, or a CIDR block that holds it. */
  private static boolean contains(String text, byte[] address) {
    Matcher block = BLOCK.matcher(text);
    if (!block.matches() || !InetAddresses.isInetAddress(block.group(1))) {
      return false;
    }
    byte[] start = InetAddresses.forString(block.group(1)).getAddress();
    int free =
        block.group(2) == null ? 0 : start.length * Byte.SIZE - Integer.parseInt(block.group(2));
    return start.length == address.length
        && free >= 0
        && new BigInteger(1, start).xor(new BigInteger(1, address)).bitLength() <= free;
  }

  private static String ascii(String domain) {
    try {
      return domain.startsWith(".") ? "." + IDN.toASCII(domain.substring(1)) : IDN.toASCII(domain);
    } catch (IllegalArgumentException e) {
      return domain;
    }
  }

  @Override
  public String toString() {
    return "proxies";
  }
}
