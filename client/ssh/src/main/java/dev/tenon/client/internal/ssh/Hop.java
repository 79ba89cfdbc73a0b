package dev.tenon.client.internal.ssh;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The host or the bastion, and how to log in there.
 *
 * @param prefix what the names of its arguments start with
 */
record Hop(SshSettings settings, String prefix) {
  static Hop target(SshSettings settings) {
    return new Hop(settings, "");
  }

  static @Nullable Hop bastion(SshSettings settings) {
    return settings.has("bastion_host") ? new Hop(settings, "bastion_") : null;
  }

  /** The argument that decides: a bastion takes what it lacks from the host. */
  String argument(String name) {
    return settings.has(prefix + name) ? prefix + name : name;
  }

  boolean has(String name) {
    return settings.has(argument(name));
  }

  String text(String name) {
    return settings.text(argument(name));
  }

  InetSocketAddress address() throws IOException {
    return InetSocketAddress.createUnresolved(
        settings.host(argument("host")), settings.port(argument("port"), 22));
  }

  String user() {
    return has("user") ? text("user") : "root";
  }

  @Nullable KeyPair key() throws IOException {
    if (!has("private_key")) {
      return null;
    }
    KeyPair key = KeyText.privateKey(argument("private_key"), text("private_key"));
    return has("certificate")
        ? KeyText.certified(key, argument("certificate"), text("certificate"))
        : key;
  }

  /** Empty if any key is to be accepted. */
  List<PublicKey> hostKeys() throws IOException {
    return has("host_key") ? KeyText.publicKeys(argument("host_key"), text("host_key")) : List.of();
  }

  String shownHost() throws IOException {
    return settings.shown(argument("host"), HostAndPort.fromHost(address().getHostString()));
  }

  String shownUser() {
    return settings.shown(argument("user"), user());
  }

  /** Such as {@code root@web:22}. */
  String shown() throws IOException {
    return shownUser()
        + "@"
        + shownHost()
        + ":"
        + settings.shown(argument("port"), address().getPort());
  }
}
