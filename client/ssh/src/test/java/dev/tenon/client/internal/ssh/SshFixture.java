package dev.tenon.client.internal.ssh;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tenon.client.internal.cli.InProcess;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import dev.tenon.testing.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;

/** One sshd for all the tests, and configurations that use it. */
@ExtendWith(SshFixture.Shared.class)
abstract class SshFixture {
  static final String[] APPLY = {"apply", "-auto-approve", "-no-color"};

  static OpenSsh ssh;
  static int port;

  @TempDir Path directory;
  InProcess tenon;

  /** An empty folder on the host. */
  Path remote;

  static final class Shared implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
      context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .computeIfAbsent(Shared.class, key -> start());
    }

    private static AutoCloseable start() {
      try {
        Peers.program("sshd");
        Path folder = Files.createTempDirectory("ssh");
        ssh = new OpenSsh(folder);
        port = ssh.startHost(Server.freePort());
        return () -> {
          ssh.close();
          MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        };
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @BeforeEach
  void prepare() {
    tenon = new InProcess(directory);
    remote = ssh.file("home/" + UUID.randomUUID());
    ssh.run("mkdir " + remote);
  }

  /**
   * A connection block. Each argument is {@code name = value}, and replaces the usual one. There,
   * {@code <NAME>} is the text of one of the server's keys.
   */
  String connection(String... arguments) {
    Map<String, String> all = new LinkedHashMap<>();
    all.put("host", "\"127.0.0.1\"");
    all.put("port", Integer.toString(port));
    all.put("user", "\"deploy\"");
    all.put("private_key", "<ed25519>");
    all.put("timeout", "\"30s\"");
    all.put("script_path", "\"" + remote + "/script-%RAND%\"");
    for (String argument : arguments) {
      String[] sides = argument.split(" = ", 2);
      all.put(sides[0], sides[1]);
    }
    StringBuilder block = new StringBuilder("connection {\n");
    all.forEach((name, value) -> block.append(name + " = " + value + "\n"));
    return block.toString().replaceAll("<([\\w.-]+)>", "file(\"" + ssh.file("") + "/$1\")") + "}\n";
  }

  /** A resource with this body, in which REMOTE is the folder on the host. */
  String resource(String name, String body) {
    return "resource \"terraform_data\" \"%s\" {\n%s\n}\n"
        .formatted(name, body.replace("REMOTE", remote.toString()));
  }

  static String running(String command) {
    return "provisioner \"remote-exec\" { inline = [\"" + command + "\"] }\n";
  }

  /** Writes a configuration that prints "answer 42" on the host. */
  InProcess connecting(String... arguments) {
    return tenon.write(
        "main.tf", resource("a", connection(arguments) + running("echo answer $((6 * 7))")));
  }

  Cli tofu() {
    return new Cli(Peers.tofu(), directory)
        .with("SSH_AUTH_SOCK", "")
        .with("HOME", directory.resolve(".home").toString());
  }
}
