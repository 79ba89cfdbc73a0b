package dev.tenon.client.internal.ssh;

import com.google.common.collect.Comparators;
import dev.tenon.client.internal.provisioner.ConnectionArguments;
import dev.tenon.client.internal.provisioner.LineSplitter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.channel.PtyChannelConfiguration;
import org.apache.sshd.common.channel.PtyMode;

/** A host that we are logged in to. Closing it hangs up on whatever still runs there. */
final class RemoteHost implements Closeable {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(20);

  private final Route route;
  private final Attempt attempt;
  private final ClientSession session;

  private RemoteHost(Route route, Attempt attempt, ClientSession session) {
    this.route = route;
    this.attempt = attempt;
    this.session = session;
  }

  /** Tries again after any failure, as a host that boots may not have its keys and users yet. */
  static RemoteHost connect(Route route, Consumer<String> lines)
      throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(ConnectionArguments.timeout(route.job().connection()));
    IOException last;
    Duration pause = FIRST_PAUSE;
    // Nothing says whether host_key is the host's own or an authority's, so attempts take turns.
    boolean certificatesFirst = true;
    do {
      route.job().stopIfCancelled();
      route.announcement().forEach(lines);
      Attempt attempt = new Attempt(route, deadline, certificatesFirst);
      certificatesFirst = !certificatesFirst;
      RemoteHost host = null;
      try {
        host = new RemoteHost(route, attempt, attempt.logIn());
        lines.accept("Connected!");
        return host;
      } catch (IOException e) {
        last = e;
      } finally {
        if (host == null) {
          attempt.close();
        }
      }
      route.job().stopIfCancelled();
      TimeUnit.NANOSECONDS.sleep(
          Comparators.min(pause, Duration.between(Instant.now(), deadline)).toNanos());
      pause = Comparators.min(pause.multipliedBy(2), LONGEST_PAUSE);
    } while (Instant.now().isBefore(deadline));
    throw new IOException(
        last.getMessage() + "\n\nTenon tried until the connection's timeout was over.", last);
  }

  TargetPlatform platform() {
    return route.platform();
  }

  boolean isConnected() {
    return session.isOpen();
  }

  /** Runs a command without input. On Unix it has a terminal, which some sudo rules require. */
  Ending run(String command, Consumer<String> lines) throws IOException, InterruptedException {
    route.job().stopIfCancelled();
    PtyChannelConfiguration terminal = new PtyChannelConfiguration();
    terminal.setPtyType("xterm");
    // Odd, but scripts get this size from OpenTofu.
    terminal.setPtyColumns(40);
    terminal.setPtyLines(80);
    terminal.setPtyModes(Map.of(PtyMode.ECHO, 0));
    try (LineSplitter out = new LineSplitter(lines);
        LineSplitter err = new LineSplitter(lines)) {
      ChannelExec channel = session.createExecChannel(command, terminal, Map.of());
      channel.setUsePty(platform() == TargetPlatform.UNIX);
      channel.setAgentForwarding(route.agent() != null);
      channel.setOut(out);
      channel.setErr(err);
      channel.open().verify(HopClient.LONGEST_SILENCE);
      return Ending.of(channel);
    }
  }

  /** Starts a command to talk to. */
  ChannelExec start(String command, OutputStream errors) throws IOException, InterruptedException {
    route.job().stopIfCancelled();
    ChannelExec channel = session.createExecChannel(command);
    channel.setErr(errors);
    channel.open().verify(HopClient.LONGEST_SILENCE);
    return channel;
  }

  @Override
  public void close() throws IOException {
    attempt.close();
  }
}
