package dev.tenon.client.internal.net;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Objects;
import javax.net.ssl.SSLPeerUnverifiedException;

/** A request got no answer, or only part of one. The message holds no secret. */
public final class ConnectionFailure extends IOException {

  private static final long serialVersionUID = 1L;

  private final boolean wasSent;
  private final boolean mayPass;

  ConnectionFailure(String message, boolean wasSent, boolean mayPass) {
    super(message);
    this.wasSent = wasSent;
    this.mayPass = mayPass;
  }

  /** {@code route} names the URL, and the proxy if there is one. */
  static ConnectionFailure of(String route, IOException cause, boolean wasSent) {
    boolean isUntrusted =
        Throwables.getCausalChain(cause).stream()
            .anyMatch(
                link ->
                    link instanceof CertificateException
                        || link instanceof SSLPeerUnverifiedException);
    String why =
        cause instanceof UnknownHostException
            ? "no such host"
            : Objects.toString(cause.getMessage(), "the connection was closed");
    String message =
        isUntrusted
            ? "no trusted connection to %s (SSL_CERT_FILE names more authorities): %s"
                .formatted(route, why)
            : (wasSent ? "no whole answer from " : "cannot reach ") + route + ": " + why;
    boolean isLasting =
        isUntrusted
            || cause instanceof UnknownHostException
            || cause instanceof ProtocolException
            || (wasSent && cause instanceof SocketTimeoutException);
    return new ConnectionFailure(message, wasSent, !isLasting);
  }

  /** Whether the server may have got the request. */
  public boolean wasSent() {
    return wasSent;
  }

  /** Whether another attempt is worth making. */
  public boolean mayPass() {
    return mayPass;
  }
}
