package dev.tenon.sdk.internal.service;

import dev.tenon.sdk.Provider;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Holds a provider's present connection, and closes each one that is done with. */
final class Connections {
  /** A close that hangs must not keep the process alive. */
  private static final Duration LONGEST_CLOSE = Duration.ofSeconds(5);

  private final Operations operations;
  private volatile Connection current = Connection.UNCONFIGURED;
  private @Nullable Thread atExit;
  private boolean closed;

  Connections(Operations operations) {
    this.operations = operations;
  }

  Connection current() {
    return current;
  }

  /** The old one is closed when the calls that may be using it have ended. */
  void replace(Connection next, Operation configuring) {
    Connection old;
    synchronized (this) {
      old = closed ? next : current;
      if (!closed) {
        current = next;
        if (next.isCloseable() && atExit == null) {
          atExit = new Thread(this::release, "provider-close");
          Runtime.getRuntime().addShutdownHook(atExit);
        }
      }
    }
    if (old.isCloseable() && !old.sharesWith(current)) {
      Threads.await(closeAfter(operations.end(configuring), old), Threads.GRACE);
    }
  }

  void close() {
    release();
    synchronized (this) {
      try {
        if (atExit != null) {
          Runtime.getRuntime().removeShutdownHook(atExit);
        }
      } catch (IllegalStateException exiting) {
        // The hook has started, and finds nothing left to close.
      }
    }
  }

  private void release() {
    Connection last;
    synchronized (this) {
      closed = true;
      last = current;
      current = Connection.UNCONFIGURED;
    }
    operations.stopAll();
    Threads.await(operations.end(null), Threads.GRACE);
    if (!Threads.await(closeAfter(CompletableFuture.completedFuture(null), last), LONGEST_CLOSE)) {
      LoggerFactory.getLogger(Provider.class).warn("The connector's result is still closing.");
    }
  }

  private static CompletableFuture<Void> closeAfter(
      CompletableFuture<Void> users, Connection done) {
    return users.thenRunAsync(done::close, Threads.POOL);
  }
}
