package dev.tenon.client.internal.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.net.HostAndPort;
import dev.tenon.proto.internal.net.Proxies;
import dev.tenon.proto.internal.net.SocksSocket;
import dev.tenon.proto.internal.net.Urls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens a connection through a proxy, for a protocol other than HTTP. */
public final class ProxyTunnel {
  private static final int LONGEST_ANSWER = 64 << 10;
  private static final Pattern STATUS = Pattern.compile("HTTP/1\\.[01] ([0-9]{3})");

  private ProxyTunnel() {}

  /**
   * @param proxy a SOCKS 5 proxy by its scheme, or else one that takes CONNECT without TLS
   * @param target unresolved, as the proxy looks it up
   */
  public static Socket open(URI proxy, InetSocketAddress target, Duration limit)
      throws IOException {
    int millis = Math.toIntExact(Math.max(1, limit.toMillis()));
    boolean isSocks = Proxies.isSocks(proxy);
    Socket socket = isSocks ? new SocksSocket(proxy) : new Socket(Proxy.NO_PROXY);
    try {
      socket.setSoTimeout(millis);
      socket.setTcpNoDelay(true);
      if (isSocks) {
        socket.connect(target, millis);
      } else {
        socket.connect(new InetSocketAddress(Urls.hostName(proxy), Urls.port(proxy)), millis);
        askFor(target, proxy, socket);
      }
      socket.setSoTimeout(0);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** Reads a byte at a time, since the target may speak first, right after the proxy's answer. */
  private static void askFor(InetSocketAddress target, URI proxy, Socket socket)
      throws IOException {
    HostAndPort server = HostAndPort.fromParts(target.getHostString(), target.getPort());
    String login =
        Urls.login(proxy).map(known -> "Proxy-Authorization: " + known.basic() + "\r\n").orElse("");
    String request = "CONNECT " + server + " HTTP/1.1\r\nHost: " + server + "\r\n" + login + "\r\n";
    socket.getOutputStream().write(request.getBytes(ISO_8859_1));
    StringBuilder answer = new StringBuilder();
    while (answer.indexOf("\r\n\r\n", answer.length() - 4) < 0) {
      int next = socket.getInputStream().read();
      if (next < 0 || answer.length() > LONGEST_ANSWER) {
        throw new ProtocolException("the proxy gave no whole answer");
      }
      answer.append((char) next);
    }
    Matcher status = STATUS.matcher(answer);
    if (!status.lookingAt()) {
      throw new ProtocolException("the proxy does not speak HTTP");
    }
    if (!status.group(1).startsWith("2")) {
      throw new ProtocolException("the proxy answered with status " + status.group(1));
    }
  }
}
