package dev.tenon.proto.internal.plugin;

import java.lang.reflect.Proxy;

/** Ctrl-C reaches a host's whole process group, but only the host may act on it. */
final class Interrupt {
  private Interrupt() {}

  // By reflection, because naming sun.misc.Signal draws a compiler warning that cannot be silenced.
  // A handler that does nothing, since children would inherit a signal that is truly ignored.
  static void ignore() {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      Object nothing =
          Proxy.newProxyInstance(
              handler.getClassLoader(),
              new Class<?>[] {handler},
              (self, method, arguments) -> null);
      signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance("INT"), nothing);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The runtime lacks the module jdk.unsupported", e);
    }
  }
}
