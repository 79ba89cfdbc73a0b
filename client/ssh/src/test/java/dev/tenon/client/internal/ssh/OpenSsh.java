package dev.tenon.client.internal.ssh;

import com.google.common.collect.ObjectArrays;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import dev.tenon.testing.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/**
 * A real sshd on loopback, with real agents. Its one account, "deploy", exists only for it and has
 * its home in the test's folder.
 */
final class OpenSsh implements AutoCloseable {
  static final String PASSWORD = "p@ss wörd";

  private static final String SETUP =
      """
      set -e
      key() { name=$1; shift; ssh-keygen -q -N '' -C "$name" -f "$name" "$@"; }
      for name in ed25519 host-ed25519 bastion-ed25519 authority stranger signed; do key $name -t ed25519; done
      key host-ecdsa -t ecdsa
      key ecdsa -t ecdsa -b 384
      key rsa -t rsa -b 2048
      cat ed25519.pub ecdsa.pub rsa.pub > authorized
      convert() { cp $1 $1-$2; ssh-keygen -q -p -N "$4" -m $3 -f $1-$2; }
      convert rsa pkcs1 PEM; convert rsa pkcs8 PKCS8; convert ecdsa sec1 PEM; convert ecdsa pkcs8 PKCS8
      convert rsa locked-pkcs1 PEM secret; convert rsa locked-pkcs8 PKCS8 secret
      cp ed25519 ed25519-locked; ssh-keygen -q -p -a 1 -N secret -f ed25519-locked
      openssl genpkey -algorithm ed25519 -out ed25519-pkcs8
      ssh-keygen -y -f ed25519-pkcs8 >> authorized
      key signed-rsa -t rsa -b 2048
      ssh-keygen -q -s authority -I user -n deploy signed.pub signed-rsa.pub
      ssh-keygen -q -s authority -I host -h -n 127.0.0.1 host-ecdsa.pub
      mkdir home
      hash=$(openssl passwd -6 -in password)
      echo "deploy:$hash:$(id -u):$(id -g)::$PWD/home:/bin/sh" > passwd
      # sshd gives a terminal to the group "tty", which a plain user can only if it has it already.
      tty=$(sed -n 's|.* /dev/pts .*gid=\\([0-9]*\\).*|\\1|p' /proc/mounts | tail -n 1)
      echo "tty:x:${tty:-$(id -g)}:" > group
      """;

  private static final String CONFIG =
      """
      ListenAddress 127.0.0.1
      PidFile none
      StrictModes no
      PerSourcePenalties no
      MaxAuthTries 3
      MaxStartups 100
      KbdInteractiveAuthentication no
      AuthorizedKeysFile FOLDER/authorized
      TrustedUserCAKeys FOLDER/authority.pub
      SetEnv PATH=PROGRAMS:/usr/bin:/bin
      """;

  private final Path folder;
  private final Path programs = Peers.program("sshd").toRealPath().getParent();
  private final List<Server> started = new ArrayList<>();

  OpenSsh(Path folder) throws IOException {
    this.folder = folder;
    shell()
        .write("password", PASSWORD + "\n")
        .write(
            "config",
            CONFIG.replace("FOLDER", folder.toString()).replace("PROGRAMS", programs.toString()));
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    run(SETUP);
  }

  /** Its keys are "host-ed25519" and "host-ecdsa", which "authority" has signed for 127.0.0.1. */
  int startHost(int port) throws IOException {
    return start(port, "-h $PWD/host-ed25519 -h $PWD/host-ecdsa -c $PWD/host-ecdsa-cert.pub");
  }

  int start(int port, String options) throws IOException {
    String wrapper = programs.resolveSibling("lib/libnss_wrapper.so").toString();
    String command =
        "LD_PRELOAD='%s' NSS_WRAPPER_PASSWD=$PWD/passwd NSS_WRAPPER_GROUP=$PWD/group exec '%s/sshd' -D -e -f config -p %s %s"
            .formatted(wrapper, programs, port, options);
    started.add(
        Server.start(
            shell().command(unprivileged(command)), port, logFolder(), "Server listening"));
    return port;
  }

  /** Starts an agent that holds these keys, and returns its socket. */
  String startAgent(String keys) throws IOException {
    String socket = folder.resolve("agent-" + started.size()).toString();
    started.add(
        Server.start(
            shell().command(unprivileged("exec ssh-agent -D -a " + socket)),
            0,
            logFolder(),
            "Agent pid"));
    run("SSH_AUTH_SOCK=" + socket + " ssh-add -q " + keys);
    return socket;
  }

  void run(String script) {
    shell().ok(unprivileged(script));
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  private Path logFolder() throws IOException {
    return Files.createTempDirectory(folder, "log");
  }

  private Cli shell() {
    return new Cli(Path.of("/usr/bin/env"), folder)
        .with("PATH", programs + ":/usr/bin:/bin")
        .with("HOME", folder.toString())
        .with("SSH_AUTH_SOCK", "");
  }

  private static String[] unprivileged(String script) {
    String shell = Server.AS_PLAIN_USER + "/bin/sh -c";
    return ObjectArrays.concat(shell.split(" "), script);
  }

  @Override
  public void close() {
    started.forEach(Server::close);
  }
}
