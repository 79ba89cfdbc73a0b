package dev.tenon.client.internal.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A proxy on loopback that speaks HTTP and SOCKS 5, wants a login, and leads only to loopback. */
final class StandInProxy implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<String> targets = new CopyOnWriteArrayList<>();
  private final String login;

  StandInProxy(String login) throws IOException {
    this.login = login;
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            inBackground(() -> serve(client));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  List<String> targets() {
    return targets;
  }

  private Object serve(Socket client) throws IOException {
    try (client) {
      DataInputStream in = new DataInputStream(client.getInputStream());
      OutputStream out = client.getOutputStream();
      String target = in.read() == 5 ? socks(in, out) : http(in, out);
      targets.add(target);
      try (Socket host =
          new Socket(InetAddress.getLoopbackAddress(), HostAndPort.fromString(target).getPort())) {
        inBackground(
            () -> {
              try (client) {
                return host.getInputStream().transferTo(out);
              }
            });
        return in.transferTo(host.getOutputStream());
      }
    }
  }

  private String http(DataInputStream in, OutputStream out) throws IOException {
    String request = "";
    while (!request.endsWith("\r\n\r\n")) {
      request += (char) in.readByte();
    }
    if (!request.contains(
        "Proxy-Authorization: Basic "
            + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))) {
      out.write("HTTP/1.1 407 Who?\r\n\r\n".getBytes(UTF_8));
      throw new IOException("wrong login");
    }
    out.write("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));
    return request.split(" ", -1)[1];
  }

  private String socks(DataInputStream in, OutputStream out) throws IOException {
    counted(in);
    out.write(new byte[] {5, 2});
    in.skipNBytes(1);
    out.write(new byte[] {1, (byte) (login.equals(counted(in) + ":" + counted(in)) ? 0 : 1)});
    in.skipNBytes(4);
    String target = counted(in) + ":" + in.readUnsignedShort();
    out.write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
    return target;
  }

  private static String counted(DataInputStream in) throws IOException {
    return new String(in.readNBytes(in.readUnsignedByte()), UTF_8);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure shows as a closed connection.
  private void inBackground(Callable<?> work) {
    threads.submit(work);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
