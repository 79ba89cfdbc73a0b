package dev.tenon.proto.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.URI;

/**
 * A connection through a SOCKS 5 proxy, which also looks the host up (RFC 1928 and 1929). Java's
 * own takes a password only from an authenticator of the whole process.
 */
public final class SocksSocket extends Socket {
  private static final int VERSION = 5;
  private static final int NO_LOGIN = 0;
  private static final int PASSWORD = 2;
  private static final int CONNECT = 1;
  private static final int IPV4 = 1;
  private static final int NAME = 3;

  private final URI proxy;

  public SocksSocket(URI proxy) {
    super(Proxy.NO_PROXY);
    this.proxy = proxy;
  }

  @Override
  public void connect(SocketAddress target, int timeout) throws IOException {
    super.connect(new InetSocketAddress(Urls.hostName(proxy), Urls.port(proxy, 1080)), timeout);
    DataInputStream in = new DataInputStream(getInputStream());
    logIn(in);
    InetSocketAddress server = (InetSocketAddress) target;
    send(
        bytes(VERSION, CONNECT, 0, NAME),
        counted(server.getHostString()),
        bytes(server.getPort() >> 8, server.getPort()));
    int status = in.readUnsignedShort() & 0xff;
    if (status != 0) {
      throw new ProtocolException("the proxy refused to connect, with SOCKS status " + status);
    }
    int type = in.readUnsignedShort() & 0xff;
    in.skipNBytes((type == IPV4 ? 4L : type == NAME ? in.readUnsignedByte() : 16L) + Short.BYTES);
  }

  private void logIn(DataInputStream in) throws IOException {
    Login login = Urls.login(proxy).orElse(null);
    send(login == null ? bytes(VERSION, 1, NO_LOGIN) : bytes(VERSION, 2, NO_LOGIN, PASSWORD));
    if (in.readUnsignedByte() != VERSION) {
      throw new ProtocolException("the proxy does not speak SOCKS 5");
    }
    int method = in.readUnsignedByte();
    if (method == PASSWORD && login != null) {
      send(bytes(1), counted(login.user()), counted(login.password()));
      method = (in.readUnsignedShort() & 0xff) == 0 ? NO_LOGIN : PASSWORD;
    }
    if (method != NO_LOGIN) {
      throw new ProtocolException(Proxies.LOGIN_REFUSED);
    }
  }

  private void send(byte[]... parts) throws IOException {
    getOutputStream().write(Bytes.concat(parts));
  }

  private static byte[] counted(String text) throws ProtocolException {
    byte[] encoded = text.getBytes(UTF_8);
    if (encoded.length > 0xff) {
      throw new ProtocolException("SOCKS takes no host, user or password of over 255 bytes");
    }
    return Bytes.concat(bytes(encoded.length), encoded);
  }

  private static byte[] bytes(int... values) {
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < values.length; i++) {
      bytes[i] = (byte) values[i];
    }
    return bytes;
  }
}
