package dev.tenon.proto.internal.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tenon.proto.internal.logging.ProviderLog;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.slf4j.event.Level;

/**
 * A plain HTTP proxy on loopback, in front of one that Java's clients cannot use by themselves:
 * {@code java.net.http} takes no login from the process, and speaks neither TLS nor SOCKS to a
 * proxy. Other programs can reach the port, so it leads only where this process has asked to go.
 */
final class ProxyRelay {
  private static final int CONNECT_MILLIS = 30_000;

  private final URI proxy;
  private final ServerSocket listener;
  private final Set<String> admitted = ConcurrentHashMap.newKeySet();

  private ProxyRelay(URI proxy) throws IOException {
    this.proxy = proxy;
    listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  }

  static ProxyRelay start(URI proxy) {
    try {
      ProxyRelay relay = new ProxyRelay(proxy);
      inBackground(relay::accept);
      return relay;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot listen on loopback, which the proxy needs", e);
    }
  }

  /** Lets requests for this URL's server through, and returns where to send them. */
  InetSocketAddress admit(URI url) {
    admitted.add(serverOf(url));
    return new InetSocketAddress(listener.getInetAddress(), listener.getLocalPort());
  }

  private static String serverOf(URI url) {
    return Urls.hostName(url) + ":" + Urls.port(url);
  }

  private static void inBackground(Runnable task) {
    Thread thread = new Thread(task, "proxy relay");
    thread.setDaemon(true);
    thread.start();
  }

  private void accept() {
    while (true) {
      try {
        Socket client = listener.accept();
        inBackground(() -> serve(client));
      } catch (IOException outOfDescriptors) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
      }
    }
  }

  private void serve(Socket client) {
    try (client) {
      client.setTcpNoDelay(true);
      client.setSoTimeout(CONNECT_MILLIS);
      HttpHead request = HttpHead.read(client.getInputStream());
      client.setSoTimeout(0);
      URI server = request.server();
      if (!admitted.contains(serverOf(server))) {
        answer(client, "403 Forbidden");
        return;
      }
      try (Socket onward = connect(server, client)) {
        relay(request, client, onward);
      }
    } catch (IOException hungUp) {
      // The client sees its connection end, as it would without a relay.
    }
  }

  /** A failure ends the client's request as an error, and never passes for the server's answer. */
  private Socket connect(URI server, Socket client) throws IOException {
    Socket socket = Proxies.isSocks(proxy) ? new SocksSocket(proxy) : new Socket(Proxy.NO_PROXY);
    try {
      socket.setSoTimeout(CONNECT_MILLIS);
      socket.setTcpNoDelay(true);
      socket.connect(
          Proxies.isSocks(proxy)
              ? InetSocketAddress.createUnresolved(Urls.hostName(server), Urls.port(server))
              : new InetSocketAddress(Urls.hostName(proxy), Urls.port(proxy)),
          CONNECT_MILLIS);
      Socket ready = Urls.isSecure(proxy) ? secure(socket) : socket;
      ready.setSoTimeout(0);
      return ready;
    } catch (IOException e) {
      socket.close();
      String why =
          "Cannot reach %s through the proxy %s: %s"
              .formatted(Urls.server(server), Urls.server(proxy), e);
      if (ProviderLog.level().isPresent()) {
        ProviderLog.write(Instant.now(), Level.ERROR, "dev.tenon.proxy", why, Map.of());
      }
      if (Urls.isSecure(server)) {
        answer(client, "502 " + why.replaceAll("\\p{Cntrl}", " "));
      }
      throw e;
    }
  }

  private Socket secure(Socket plain) throws IOException {
    SSLSocket socket =
        (SSLSocket)
            ((SSLSocketFactory) SSLSocketFactory.getDefault())
                .createSocket(plain, Urls.hostName(proxy), Urls.port(proxy), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    return socket;
  }

  /** A plain connection carries one request, since a second would lack the login. */
  private void relay(HttpHead request, Socket client, Socket onward) throws IOException {
    if (!request.asksForTunnel()) {
      request.closeConnection();
    }
    if (!Proxies.isSocks(proxy)) {
      Urls.login(proxy).ifPresent(login -> request.set("Proxy-Authorization", login.basic()));
      request.writeTo(onward.getOutputStream());
    } else if (request.asksForTunnel()) {
      answer(client, "200 OK");
    } else {
      request.dropServer();
      request.writeTo(onward.getOutputStream());
    }
    inBackground(() -> returnAnswer(!request.asksForTunnel(), onward, client));
    try {
      client.getInputStream().transferTo(onward.getOutputStream());
    } catch (IOException answeredEarly) {
      // Closing with bytes unread would reset the connection, and lose that answer.
      client.getInputStream().transferTo(OutputStream.nullOutputStream());
    }
  }

  private static void returnAnswer(boolean isPlain, Socket onward, Socket client) {
    try {
      InputStream in = onward.getInputStream();
      for (boolean headFollows = isPlain; headFollows; ) {
        HttpHead response = HttpHead.read(in);
        headFollows = response.isInterim();
        if (!headFollows) {
          response.closeConnection();
        }
        response.writeTo(client.getOutputStream());
      }
      in.transferTo(client.getOutputStream());
      client.shutdownOutput();
    } catch (IOException broken) {
      reset(client);
    }
  }

  /** So that an answer which broke off does not look whole. */
  private static void reset(Socket client) {
    try (client) {
      client.setSoLinger(true, 0);
    } catch (IOException closedAlready) {
      // The client hung up first.
    }
  }

  private static void answer(Socket client, String status) throws IOException {
    client.getOutputStream().write(("HTTP/1.1 " + status + "\r\n\r\n").getBytes(ISO_8859_1));
  }
}
