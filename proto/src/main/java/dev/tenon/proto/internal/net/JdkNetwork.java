package dev.tenon.proto.internal.net;

import java.util.stream.Stream;

/**
 * Makes the JDK's defaults those of the machine, in a provider's own process. Nothing is read
 * before the first connection. What the user or the author has chosen in Java's own ways stays.
 */
public final class JdkNetwork {
  private static boolean adopted;

  private JdkNetwork() {}

  public static void adopt() {
    adopt(false);
  }

  /** Quicker, as the first thing that a process does. Only an agent can have run before. */
  public static void adoptAtStart() {
    adopt(
        Stream.of(
                "JAVA_TOOL_OPTIONS",
                "JDK_JAVA_OPTIONS",
                "_JAVA_OPTIONS",
                "TENON_PROVIDER_JAVA_OPTS")
            .allMatch(options -> System.getenv().getOrDefault(options, "").isEmpty()));
  }

  private static synchronized void adopt(boolean nothingRanYet) {
    if (adopted) {
      return;
    }
    adopted = true;
    MachineTrustProvider.install(nothingRanYet);
    Proxies proxies = Proxies.of(System.getenv());
    if (!proxies.http().isEmpty() || !proxies.https().isEmpty()) {
      MachineProxySelector.install(proxies);
    }
  }
}
