package dev.tenon.client.internal.net;

import dev.tenon.proto.internal.net.Urls;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/**
 * A request. A user and a password in its URL are sent unless it has an {@code Authorization}.
 *
 * @param headers after a redirect to another server, only those about the content are sent
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record HttpCall(String method, URI url, Map<String, String> headers, byte[] body) {
  public static HttpCall get(URI url, Map<String, String> headers) {
    return new HttpCall("GET", url, headers, new byte[0]);
  }

  /** Whether it changes nothing, and so can be made twice. */
  public boolean onlyReads() {
    return method.equals("GET") || method.equals("HEAD");
  }

  HttpCall redirectedTo(URI next) {
    boolean isUpgrade = Urls.port(url) == 80 && Urls.port(next) == 443;
    boolean isSameServer =
        Urls.hostName(next).equals(Urls.hostName(url))
            && (Urls.port(next) == Urls.port(url) || isUpgrade);
    Map<String, String> kept = new HashMap<>(headers);
    kept.keySet().removeIf(name -> !isSameServer && !name.matches("(?i)content-.*|accept"));
    return new HttpCall(method, next, kept, body);
  }

  @Override
  public String toString() {
    return method + " " + Urls.shown(url);
  }
}
