package dev.tenon.client.internal.ssh;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.tenon.client.internal.provisioner.ConnectionArguments;
import dev.tenon.proto.internal.secrets.Redactor;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a {@code connection} block. An argument that is "" or 0 counts as unset. */
record SshSettings(Value connection) {
  private static final int LAST_PORT = 65535;

  String text(String name) {
    return ConnectionArguments.text(connection, name);
  }

  boolean has(String name) {
    Value value = connection.get(name);
    return value.isPresent()
        && !(value.type().equals(Type.NUMBER)
            ? value.asNumber().signum() == 0
            : text(name).isEmpty());
  }

  boolean isSecret(String name) {
    return Marks.isSecret(connection.get(name));
  }

  /** {@code text}, which is made from an argument, as messages may have it. */
  String shown(String name, Object text) {
    return isSecret(name) ? Redactor.SENSITIVE : text.toString();
  }

  /** A name or an address, without the brackets of IPv6. */
  String host(String name) throws IOException {
    String host = text(name).replaceFirst("^\\[(.*)]$", "$1");
    if (!host.matches("[\\w.%-]+") && !InetAddresses.isInetAddress(host)) {
      throw invalid(name, host.isEmpty() ? "cannot be empty" : "must be just a name or an address");
    }
    return host;
  }

  int port(String name, int usual) throws IOException {
    if (!has(name)) {
      return usual;
    }
    double port = connection.get(name).asNumber().doubleValue();
    if (port < 1 || port > LAST_PORT || port != Math.rint(port)) {
      throw invalid(name, "must be a whole number from 1 to " + LAST_PORT);
    }
    return (int) port;
  }

  TargetPlatform platform() throws IOException {
    return switch (text("target_platform")) {
      case "", "unix" -> TargetPlatform.UNIX;
      case "windows" -> TargetPlatform.WINDOWS;
      default -> throw invalid("target_platform", "must be \"unix\" or \"windows\"");
    };
  }

  /** Null if there is none. */
  @Nullable URI proxy() throws IOException {
    if (!has("proxy_host")) {
      return null;
    }
    String scheme = has("proxy_scheme") ? text("proxy_scheme") : "http";
    if (!List.of("http", "https", "socks5", "socks5h").contains(scheme)) {
      throw invalid("proxy_scheme", "must be \"http\", \"https\", \"socks5\" or \"socks5h\"");
    }
    if (!has("proxy_port")) {
      throw invalid("proxy_port", "is needed with proxy_host");
    }
    String login =
        has("proxy_user_name") || has("proxy_user_password")
            ? escaped("proxy_user_name") + ":" + escaped("proxy_user_password") + "@"
            : "";
    HostAndPort server = HostAndPort.fromParts(host("proxy_host"), port("proxy_port", 0));
    try {
      return new URI(scheme + "://" + login + server);
    } catch (URISyntaxException e) {
      throw invalid("proxy_host", "must be just a name or an address");
    }
  }

  private String escaped(String name) {
    return URLEncoder.encode(text(name), StandardCharsets.UTF_8).replace("+", "%20");
  }

  /** Names the argument, and never its value. */
  static IOException invalid(String name, String fault) {
    return new IOException("The connection's " + name + " " + fault + ".");
  }
}
