package dev.tenon.client.internal.cli;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Ctrl-C and SIGTERM. The first asks the work under way to stop; the second ends the process. */
public final class Interrupts {
  private final AtomicInteger received = new AtomicInteger();
  private final AtomicBoolean mustListen = new AtomicBoolean();
  private volatile @Nullable Runnable graceful;

  /** Interrupts that the process's signals deliver. */
  static Interrupts fromSignals() {
    Interrupts interrupts = new Interrupts();
    interrupts.mustListen.set(true);
    return interrupts;
  }

  /** From now on an interrupt runs this action, where it would have ended the process. */
  void stopWith(Runnable action) {
    graceful = action;
    if (mustListen.getAndSet(false)) {
      listen();
    }
  }

  /** Delivers one interrupt. Returns false if nothing will stop gracefully because of it. */
  public boolean deliver() {
    Runnable action = graceful;
    if (received.incrementAndGet() > 1 || action == null) {
      return false;
    }
    action.run();
    return true;
  }

  // By reflection, because naming sun.misc.Signal draws a compiler warning that cannot be silenced.
  private void listen() {
    InvocationHandler onSignal =
        (self, method, signal) -> {
          if (!deliver()) {
            System.err.println("\nInterrupted: exiting at once.");
            System.exit(1);
          }
          return null;
        };
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> type = Class.forName("sun.misc.SignalHandler");
      Object handler =
          Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, onSignal);
      for (String name : List.of("INT", "TERM")) {
        signal
            .getMethod("handle", signal, type)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The runtime lacks the module jdk.unsupported", e);
    }
  }
}
