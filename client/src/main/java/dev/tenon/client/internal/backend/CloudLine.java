package dev.tenon.client.internal.backend;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import dev.tenon.client.internal.net.ConnectionFailure;
import dev.tenon.client.internal.net.Http;
import dev.tenon.client.internal.net.HttpCall;
import dev.tenon.client.internal.net.HttpReply;
import dev.tenon.client.internal.net.Retries;
import dev.tenon.client.internal.net.Tls;
import dev.tenon.client.internal.state.StateStorage.Unanswered;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.net.Proxies;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The connections of a cloud's library. Use the library within {@link #call}, and let its transport
 * hand each request to {@link #send}. The library itself must not repeat requests.
 */
public final class CloudLine implements AutoCloseable {
  private final TimeLimit limit;
  private final Http http;
  private final boolean storesData;
  private final ThreadLocal<AtomicLong> carried = ThreadLocal.withInitial(AtomicLong::new);

  private CloudLine(TimeLimit limit, Http http, boolean storesData) {
    this.limit = limit;
    this.http = http;
    this.storesData = storesData;
  }

  /** A write that may have been carried out is not repeated, but is {@link Unanswered}. */
  public static CloudLine toStorage(Workplace place, TimeLimit limit) {
    return new CloudLine(limit, limit.http(Proxies.of(place.environment()), Tls.of(place)), true);
  }

  /** For tokens and the like, which can be asked for any number of times. */
  public static CloudLine toLogin(Workplace place, TimeLimit limit) {
    return new CloudLine(limit, limit.http(Proxies.of(place.environment()), Tls.of(place)), false);
  }

  /** For the service that tells a cloud's machine who it is, which no proxy could reach. */
  public static CloudLine toMachine(Workplace place, TimeLimit limit) {
    Http direct = new Http(Proxies.NONE, Tls.of(place), Duration.ofSeconds(2), limit.silence());
    return new CloudLine(limit, direct, false);
  }

  /** Runs within the time limit. A failure of {@link #send} comes out as it was thrown. */
  public <T> T call(Callable<T> call) throws IOException {
    AtomicLong bytes = new AtomicLong();
    try {
      return limit.run(
          http,
          bytes::get,
          () -> {
            carried.set(bytes);
            return call.call();
          });
    } catch (IOException | RuntimeException e) {
      for (Throwable link : Throwables.getCausalChain(e)) {
        if (link instanceof Unanswered && !storesData) {
          throw new IOException(link.getMessage(), e);
        } else if (link instanceof Unanswered || link instanceof ConnectionFailure) {
          throw (IOException) link;
        } else if (link instanceof UncheckedIOException wrapped) {
          throw requireNonNull(wrapped.getCause());
        }
      }
      throw e;
    }
  }

  /** The reply is whole and in memory. No redirect is followed. */
  public HttpReply send(HttpCall call) throws IOException {
    boolean isWrite = storesData && !call.onlyReads();
    carried.get().addAndGet(call.body().length);
    HttpReply reply;
    try {
      reply = Retries.USUAL.run(() -> http.exchange(call), () -> !isWrite, this::whole);
    } catch (ConnectionFailure e) {
      throw isWrite && e.wasSent() ? new Unanswered(String.valueOf(e.getMessage())) : e;
    }
    if (isWrite && Set.of(500, 502, 504).contains(reply.status())) {
      throw new Unanswered(reply.toString());
    }
    return reply;
  }

  private HttpReply whole(HttpReply reply) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    byte[] piece = new byte[1 << 16];
    for (int size; (size = reply.body().read(piece)) >= 0; ) {
      body.write(piece, 0, size);
      carried.get().addAndGet(size);
    }
    return reply.withBody(body.toByteArray());
  }

  /** Words a server's refusal on one line, with the start of the reason that it gave. */
  public static String refusal(int status, String reason) {
    String line = Ascii.truncate(reason.replaceAll("[\\s\\p{Cntrl}]+", " ").strip(), 500, "...");
    return "the server answered with status " + status + (line.isEmpty() ? "" : ": " + line);
  }

  /** Drops the connections. A later call makes new ones. */
  @Override
  public void close() {
    http.close();
  }
}
