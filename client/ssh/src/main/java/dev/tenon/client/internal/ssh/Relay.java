package dev.tenon.client.internal.ssh;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;

/**
 * Joins the library, which can only dial an address, to a tunnel through a proxy or a bastion. Its
 * port on loopback takes the library's connection and no other, and then closes.
 */
final class Relay implements Closeable {
  private final InputStream fromHost;
  private final OutputStream toHost;
  private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());

  Relay(InputStream fromHost, OutputStream toHost) throws IOException {
    this.fromHost = fromHost;
    this.toHost = toHost;
  }

  InetSocketAddress address() {
    return (InetSocketAddress) listener.getLocalSocketAddress();
  }

  /** Call it once {@code caller} has connected. */
  void serve(SocketAddress caller) throws IOException {
    try (listener) {
      listener.setSoTimeout((int) HopClient.LONGEST_SILENCE.toMillis());
      Socket socket = listener.accept();
      while (!socket.getRemoteSocketAddress().equals(caller)) {
        socket.close();
        socket = listener.accept();
      }
      socket.setTcpNoDelay(true);
      pump(fromHost, socket.getOutputStream(), socket);
      pump(socket.getInputStream(), toHost, socket);
    }
  }

  private static void pump(InputStream from, OutputStream to, Socket socket) {
    Thread pump =
        new Thread(
            () -> {
              try (socket) {
                byte[] buffer = new byte[32 << 10];
                for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
                  to.write(buffer, 0, count);
                  to.flush();
                }
              } catch (IOException e) {
                // The library finds its connection closed, and reports that.
              }
            },
            "ssh-relay");
    pump.setDaemon(true);
    pump.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
