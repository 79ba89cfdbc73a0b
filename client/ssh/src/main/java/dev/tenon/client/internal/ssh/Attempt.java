package dev.tenon.client.internal.ssh;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import com.google.common.io.Closer;
import dev.tenon.client.internal.net.ProxyTunnel;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.apache.sshd.client.channel.ChannelDirectTcpip;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.util.net.SshdSocketAddress;
import org.jspecify.annotations.Nullable;

/** One try to log in, through the proxy and the bastion if there are any. It owns what it opens. */
final class Attempt implements Closeable {
  private static final Duration TO_CONNECT = Duration.ofSeconds(15);

  /** What a step gets even at the deadline, so that an attempt ends with its true cause. */
  private static final Duration GRACE = Duration.ofSeconds(4);

  private final Route route;
  private final Instant deadline;
  private final boolean certificatesFirst;
  private final Closer opened = Closer.create();
  private volatile @Nullable PublicKey refusedKey;

  Attempt(Route route, Instant deadline, boolean certificatesFirst) {
    this.certificatesFirst = certificatesFirst;
    this.route = route;
    this.deadline = deadline;
  }

  ClientSession logIn() throws IOException {
    Route.Stop bastion = route.bastion();
    return logIn(route.target(), bastion == null ? null : logIn(bastion, null));
  }

  private ClientSession logIn(Route.Stop stop, @Nullable ClientSession bastion) throws IOException {
    Path agentSocket = route.agent();
    UserAgent agent = agentSocket == null ? null : opened.register(UserAgent.at(agentSocket));
    HopClient client = HopClient.create();
    opened.register(client::stop);
    client.setSignatureFactories(stop.trust().signatures(certificatesFirst));
    client.setServerKeyVerifier(
        (session, address, key) -> {
          boolean accepted = stop.trust().accepts(key);
          refusedKey = accepted ? null : key;
          return accepted;
        });
    if (agentSocket != null && stop.equals(route.target())) {
      client.setAgentFactory(UserAgent.forwarding(agentSocket));
    }
    Hop hop = stop.hop();
    try {
      List<PublicKey> agentKeys =
          agent == null
              ? List.of()
              : agent.keys(hop.settings().text("agent_identity"), route.job().place());
      new Credentials(stop.key(), hop.text("password"), agent, agentKeys).giveTo(client);
      client.start();
      ClientSession session = connect(client, hop, bastion);
      session.auth().verify(limit(HopClient.LONGEST_SILENCE));
      return session;
    } catch (IOException | IllegalStateException e) {
      String through =
          bastion != null
              ? " through the bastion"
              : route.proxy() != null ? " through the proxy" : "";
      throw new IOException(
          "Cannot log in to " + hop.shown() + through + ": " + cause(hop, e) + ".", e);
    }
  }

  private ClientSession connect(HopClient client, Hop hop, @Nullable ClientSession bastion)
      throws IOException {
    InetSocketAddress address = hop.address();
    String host = address.getHostString();
    Relay relay = relay(address, bastion);
    if (relay != null) {
      ClientSession session = dial(client, hop, relay.address());
      relay.serve(session.getLocalAddress());
      return session;
    }
    // A name may have an IPv6 address that nothing listens on.
    Iterator<InetAddress> all = List.of(InetAddress.getAllByName(host)).iterator();
    while (true) {
      try {
        return dial(client, hop, new InetSocketAddress(all.next(), address.getPort()));
      } catch (IOException e) {
        if (!all.hasNext() || Thread.currentThread().isInterrupted()) {
          throw e;
        }
      }
    }
  }

  private ClientSession dial(HopClient client, Hop hop, InetSocketAddress via) throws IOException {
    return client
        .dial(hop.user(), hop.address().getHostString(), via)
        .verify(limit(TO_CONNECT))
        .getSession();
  }

  private @Nullable Relay relay(InetSocketAddress address, @Nullable ClientSession bastion)
      throws IOException {
    if (bastion != null) {
      ChannelDirectTcpip tunnel =
          bastion.createDirectTcpipChannel(
              SshdSocketAddress.LOCALHOST_ADDRESS,
              new SshdSocketAddress(address.getHostString(), address.getPort()));
      tunnel.open().verify(limit(HopClient.LONGEST_SILENCE));
      return opened.register(new Relay(tunnel.getInvertedOut(), tunnel.getInvertedIn()));
    }
    URI proxy = route.proxy();
    if (proxy == null) {
      return null;
    }
    Socket tunnel = opened.register(ProxyTunnel.open(proxy, address, limit(TO_CONNECT)));
    return opened.register(new Relay(tunnel.getInputStream(), tunnel.getOutputStream()));
  }

  private Duration limit(Duration most) {
    Duration left = Duration.between(Instant.now(), deadline);
    return Comparators.min(most, Comparators.max(left, GRACE));
  }

  /** The library's own messages repeat the user and the address, which may be secret. */
  private String cause(Hop hop, Exception failure) {
    PublicKey refused = refusedKey;
    if (refused != null) {
      return "its key, %s %s, does not match %s"
          .formatted(
              KeyUtils.getKeyType(refused),
              KeyUtils.getFingerPrint(refused),
              hop.argument("host_key"));
    }
    Throwable root = Throwables.getRootCause(failure);
    if (root instanceof SshException ssh
        && ssh.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE) {
      return "authentication failed";
    }
    if (root instanceof UnknownHostException) {
      return "no such host";
    }
    if (root instanceof TimeoutException || root instanceof SocketTimeoutException) {
      return "no answer in time";
    }
    String message = Objects.toString(root.getMessage(), "");
    return message.isEmpty() || message.contains(hop.user() + "@")
        ? "the connection was closed"
        : message;
  }

  @Override
  public void close() throws IOException {
    opened.close();
  }
}
