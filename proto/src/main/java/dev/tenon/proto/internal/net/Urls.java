package dev.tenon.proto.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.IDN;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parts of a URL. {@link URI} gives none of them if the host's name has an underscore. */
public final class Urls {
  private static final Pattern AUTHORITY =
      Pattern.compile("(?:(.*)@)?(\\[[^]]+]|[^:@\\[\\]]+)(?::([0-9]{0,5}))?");

  private Urls() {}

  private static @Nullable String part(URI url, int group) {
    Matcher parts = AUTHORITY.matcher(Objects.toString(url.getRawAuthority(), ""));
    return parts.matches() ? parts.group(group) : null;
  }

  /** Whether it is an http or https URL with a host. */
  public static boolean isWeb(URI url) {
    return hasServer(url) && (isSecure(url) || "http".equalsIgnoreCase(url.getScheme()));
  }

  static boolean hasServer(URI url) {
    return !host(url).isEmpty() && port(url, 0) <= 0xffff;
  }

  public static boolean isSecure(URI url) {
    return "https".equalsIgnoreCase(url.getScheme());
  }

  /** An IPv6 address keeps its brackets. "" if there is no host. */
  public static String host(URI url) {
    return Objects.toString(part(url, 2), "");
  }

  /** The host as a name server or a certificate has it. */
  public static String hostName(URI url) {
    String host = host(url).replaceAll("^\\[|]$", "").toLowerCase(Locale.ROOT);
    return host.chars().allMatch(letter -> letter < 0x80) ? host : IDN.toASCII(host);
  }

  public static int port(URI url, int usual) {
    String port = part(url, 3);
    return port == null || port.isEmpty() ? usual : Integer.parseInt(port);
  }

  public static int port(URI url) {
    return port(url, isSecure(url) ? 443 : 80);
  }

  /** The host, and the port if the URL names one. */
  public static String server(URI url) {
    int port = port(url, -1);
    return host(url) + (port < 0 ? "" : ":" + port);
  }

  /** Without user, password and query, any of which may be secret. */
  public static String shown(URI url) {
    return url.getScheme() + "://" + server(url) + Objects.toString(url.getRawPath(), "");
  }

  public static Optional<Login> login(URI url) {
    return Optional.ofNullable(part(url, 1))
        .map(userInfo -> (userInfo.contains(":") ? userInfo : userInfo + ":").split(":", 2))
        .map(both -> new Login(decode(both[0]), decode(both[1])));
  }

  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }
}
