package dev.tenon.proto.internal.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;

/** An HTTP/1 request or response, up to its body. */
final class HttpHead {
  private static final int MOST_BYTES = 1 << 20;
  private static final int EMPTY_LINE = 0x0d0a0d0a;
  private static final int BARE_EMPTY_LINE = 0x0a0a;

  private final String[] words;
  private final List<String> headers;

  private HttpHead(List<String> lines) {
    words = lines.get(0).split(" ", 3);
    headers = new ArrayList<>(lines.subList(1, lines.size()));
  }

  /** Reads nothing past the head. */
  static HttpHead read(InputStream in) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int last = 0; last != EMPTY_LINE && (last & 0xffff) != BARE_EMPTY_LINE; ) {
      int next = in.read();
      if (next < 0 || bytes.size() == MOST_BYTES) {
        throw new ProtocolException("the connection was closed");
      }
      bytes.write(next);
      last = (last << Byte.SIZE) | next;
    }
    HttpHead head = new HttpHead(List.of(bytes.toString(ISO_8859_1).strip().split("\r?\n")));
    if (head.words.length < 2) {
      throw new ProtocolException("what came is not HTTP");
    }
    return head;
  }

  boolean asksForTunnel() {
    return words[0].equals("CONNECT");
  }

  /** Whether it is a response, such as 100, that another follows. */
  boolean isInterim() {
    return words[1].startsWith("1");
  }

  /** The scheme, host and port that a request to a proxy is for. */
  URI server() throws ProtocolException {
    String target = words[1];
    try {
      return new URI(
          asksForTunnel()
              ? "https://" + target
              : target.substring(0, target.length() - path().length()));
    } catch (URISyntaxException e) {
      throw new ProtocolException("the request names no server");
    }
  }

  private String path() {
    return words[1].replaceFirst("^[^/]*//[^/?]*", "");
  }

  /** Makes a request to a proxy into one to the server itself. */
  void dropServer() {
    words[1] = path().startsWith("/") ? path() : "/" + path();
  }

  void set(String name, String value) {
    remove(name);
    headers.add(name + ": " + value);
  }

  void closeConnection() {
    remove("Proxy-Connection");
    set("Connection", "close");
  }

  private void remove(String name) {
    headers.removeIf(header -> header.regionMatches(true, 0, name + ":", 0, name.length() + 1));
  }

  void writeTo(OutputStream out) throws IOException {
    StringBuilder text = new StringBuilder(String.join(" ", words)).append("\r\n");
    headers.forEach(header -> text.append(header).append("\r\n"));
    out.write(text.append("\r\n").toString().getBytes(ISO_8859_1));
  }
}
