package dev.tenon.client.internal.ssh;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntry;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.future.ConnectFuture;
import org.apache.sshd.common.io.nio2.Nio2ServiceFactoryFactory;
import org.apache.sshd.common.kex.BuiltinDHFactories;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.core.CoreModuleProperties;

/** The library's client, set up for one connection. It reads nothing under {@code ~/.ssh}. */
final class HopClient extends SshClient {
  private static final Duration HEARTBEAT = Duration.ofSeconds(2);

  /** How long a host may give no sign of life. A script may be silent for ever. */
  static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

  /** Without group exchange, in which the library does not verify a host's certificate. */
  private static final List<BuiltinDHFactories> KEY_EXCHANGES =
      List.of(
          BuiltinDHFactories.mlkem768x25519,
          BuiltinDHFactories.curve25519,
          BuiltinDHFactories.curve25519_libssh,
          BuiltinDHFactories.ecdhp256,
          BuiltinDHFactories.ecdhp384,
          BuiltinDHFactories.ecdhp521,
          BuiltinDHFactories.sntrup761x25519,
          BuiltinDHFactories.sntrup761x25519_openssh,
          BuiltinDHFactories.dhg16_512,
          BuiltinDHFactories.dhg14_256);

  private HopClient() {}

  static HopClient create() {
    HopClient client = new HopClient();
    ClientBuilder.builder()
        .factory(() -> client)
        .hostConfigEntryResolver(HostConfigEntryResolver.EMPTY)
        .keyExchangeFactories(
            KEY_EXCHANGES.stream()
                .filter(BuiltinDHFactories::isSupported)
                .map(ClientBuilder.DH2KEX)
                .toList())
        .build();
    client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
    client.setIoServiceFactoryFactory(new Nio2ServiceFactoryFactory());
    CoreModuleProperties.NIO_WORKERS.set(client, 2);
    CoreModuleProperties.TCP_NODELAY.set(client, true);
    CoreModuleProperties.PASSWORD_PROMPTS.set(client, 1);
    CoreModuleProperties.REQUEST_EXEC_REPLY.set(client, true);
    // A host whose certificate is unsound then counts as showing its plain key.
    CoreModuleProperties.ABORT_ON_INVALID_CERTIFICATE.set(client, false);
    CoreModuleProperties.IDLE_TIMEOUT.set(client, Duration.ZERO);
    CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, HEARTBEAT);
    CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(
        client, (int) LONGEST_SILENCE.dividedBy(HEARTBEAT));
    CoreModuleProperties.NIO2_MIN_WRITE_TIMEOUT.set(client, LONGEST_SILENCE);
    CoreModuleProperties.WAIT_FOR_SPACE_TIMEOUT.set(client, LONGEST_SILENCE);
    return client;
  }

  /** A certificate must have the name {@code host}, wherever {@code via} leads. */
  ConnectFuture dial(String user, String host, InetSocketAddress via) throws IOException {
    InetAddress named = InetAddress.getByAddress(host, via.getAddress().getAddress());
    return doConnect(
        user,
        new InetSocketAddress(named, via.getPort()),
        null,
        null,
        KeyIdentityProvider.EMPTY_KEYS_PROVIDER,
        new HostConfigEntry("", host, via.getPort(), user));
  }
}
