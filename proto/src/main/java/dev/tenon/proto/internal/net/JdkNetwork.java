package dev.tenon.proto.internal.net;

/**
 * Makes the JDK's defaults those of the machine, in a provider's own process. Nothing is read
 * before the first connection. What the user or the author has chosen in Java's own ways stays.
 */
public final class JdkNetwork {
  private static boolean adopted;

  private JdkNetwork() {}

  public static synchronized void adopt() {
    if (adopted) {
      return;
    }
    adopted = true;
    MachineTrustProvider.install();
    Proxies proxies = Proxies.of(System.getenv());
    if (!proxies.http().isEmpty() || !proxies.https().isEmpty()) {
      MachineProxySelector.install(proxies);
    }
  }
}
