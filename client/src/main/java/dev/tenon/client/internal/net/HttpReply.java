package dev.tenon.client.internal.net;

import dev.tenon.proto.internal.net.Urls;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;

/**
 * An answer, whatever its status. Close it.
 *
 * @param url where it came from after redirects, which relative links start from
 * @param headers whose names match in any case
 * @param body throws {@link ConnectionFailure} if it is cut short
 */
public record HttpReply(URI url, int status, Map<String, List<String>> headers, InputStream body)
    implements Closeable {
  /** The first of that name, or "". */
  public String header(String name) {
    return headers.getOrDefault(name, List.of("")).get(0);
  }

  public HttpReply withBody(byte[] whole) {
    return new HttpReply(url, status, headers, new ByteArrayInputStream(whole));
  }

  @Override
  public void close() throws IOException {
    body.close();
  }

  @Override
  public String toString() {
    return Urls.shown(url) + " answered with status " + status;
  }
}
