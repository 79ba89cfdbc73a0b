package dev.tenon.client.internal.ssh;

import dev.tenon.client.internal.provisioner.RemoteJob;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The way to a host, with every argument read and found sound before the first attempt. */
record Route(
    Stop target,
    @Nullable Stop bastion,
    @Nullable URI proxy,
    @Nullable Path agent,
    TargetPlatform platform,
    RemoteJob job) {
  record Stop(Hop hop, @Nullable KeyPair key, HostTrust trust) {
    static Stop at(Hop hop) throws IOException {
      hop.address();
      return new Stop(hop, hop.key(), new HostTrust(hop.hostKeys()));
    }
  }

  static Route of(RemoteJob job) throws IOException {
    SshSettings settings = new SshSettings(job.connection());
    Hop bastion = Hop.bastion(settings);
    return new Route(
        Stop.at(Hop.target(settings)),
        bastion == null ? null : Stop.at(bastion),
        settings.proxy(),
        UserAgent.socketOf(settings, job.place()),
        settings.platform(),
        job);
  }

  SshSettings settings() {
    return target.hop().settings();
  }

  /** The lines that go before each attempt. Programs read them, so they are OpenTofu's. */
  List<String> announcement() throws IOException {
    List<String> lines = new ArrayList<>(List.of("Connecting to remote host via SSH..."));
    lines.addAll(describe(target.hop()));
    lines.add("  Target Platform: " + platform.name().toLowerCase(Locale.ROOT));
    if (bastion != null) {
      lines.add("Using configured bastion host...");
      lines.addAll(describe(bastion.hop()));
    }
    if (proxy != null) {
      SshSettings all = settings();
      lines.add("Using configured proxy host...");
      lines.add("  ProxyHost: " + all.shown("proxy_host", all.text("proxy_host")));
      lines.add("  ProxyPort: " + all.shown("proxy_port", all.port("proxy_port", 0)));
      lines.add("  ProxyUserName: " + all.shown("proxy_user_name", all.text("proxy_user_name")));
      lines.add("  ProxyUserPassword: " + all.has("proxy_user_password"));
    }
    return lines;
  }

  private List<String> describe(Hop hop) throws IOException {
    return List.of(
        "  Host: " + hop.shownHost(),
        "  User: " + hop.shownUser(),
        "  Password: " + hop.has("password"),
        "  Private key: " + hop.has("private_key"),
        "  Certificate: " + hop.has("certificate"),
        "  SSH Agent: " + (agent != null),
        "  Checking Host Key: " + hop.has("host_key"));
  }
}
