package dev.tenon.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** A real server on a free loopback port, with its files in a folder of the test's. */
public record Server(Process process, int port) implements AutoCloseable {
  /** Goes before a command that does not run as root. */
  public static final String AS_PLAIN_USER =
      System.getProperty("user.name").equals("root")
          ? "setpriv --reuid=nobody --regid=nogroup --clear-groups "
          : "";

  /**
   * Starts moto with two changes. Its DynamoDB checks a condition and then writes, so calls take
   * turns. And it sends an answer in one piece, or a Go client now and then loses the body.
   */
  private static final String STEADY_MOTO =
      """
      import threading
      import moto.server
      from werkzeug.serving import WSGIRequestHandler as Handler

      turn = threading.Lock()
      dispatcher = moto.server.DomainDispatcherApplication
      at_once = dispatcher.__call__

      def in_turns(self, request, respond):
          if not request.get("HTTP_X_AMZ_TARGET", "").startswith("DynamoDB"):
              return at_once(self, request, respond)
          with turn:
              return at_once(self, request, respond)

      def after_continue(self, make_environ=Handler.make_environ):
          self.wfile.flush()
          return make_environ(self)

      dispatcher.__call__ = in_turns
      Handler.wbufsize = 1 << 16
      Handler.make_environ = after_continue
      moto.server.main()
      """;

  /** Its superuser is "team", with the password "p@ss word". */
  public static Server postgres(Path home) throws IOException {
    return postgres(home, "true", "");
  }

  /**
   * @param setup a shell command that may add files to the folder "data"
   * @param options for the server's command line
   */
  public static Server postgres(Path home, String setup, String options) throws IOException {
    String prefix = AS_PLAIN_USER + "'" + Peers.program("postgres").toRealPath().getParent() + "'/";
    Cli shell = new Cli(Path.of("/bin/sh"), home).write("password", "p@ss word");
    if (!AS_PLAIN_USER.isEmpty()) {
      shell.ok("-c", "mkdir data && chown nobody data && chmod a+rx .");
    }
    shell.ok(
        "-c",
        prefix
            + "initdb -D data -U team --pwfile=password -A scram-sha-256 -E UTF8 --no-locale --no-sync");
    shell.ok("-c", setup + " && chown -R \"$(ls -ld data | awk '{print $3}')\" data");
    int port = freePort();
    return start(
        shell.command(
            "-c",
            "exec " + prefix + "postgres -D data -F -h 127.0.0.1 -k '' -p " + port + " " + options),
        port,
        home,
        "ready to accept");
  }

  /** In development mode, with the token "root" and a key-value store at "secret". */
  public static Server vault(Path home) throws IOException {
    int port = freePort();
    Cli vault = new Cli(Peers.program("vault"), home).with("HOME", home.toString());
    return start(
        vault.command(
            "server",
            "-dev",
            "-dev-no-store-token",
            "-dev-root-token-id=root",
            "-dev-listen-address=127.0.0.1:" + port),
        port,
        home,
        "Development mode should NOT");
  }

  /**
   * An emulator of AWS. It appends each request, as a line of JSON, to "requests" in its folder.
   */
  public static Server moto(Path home) throws IOException {
    int port = freePort();
    Cli moto =
        new Cli(Peers.program("moto_server").toRealPath().resolveSibling("python"), home)
            .with("HOME", home.toString())
            .with("MOTO_ENABLE_RECORDING", "1")
            .with("MOTO_RECORDER_FILEPATH", home.resolve("requests").toString());
    return start(
        moto.command("-c", STEADY_MOTO, "-H", "127.0.0.1", "-p", Integer.toString(port)),
        port,
        home,
        "Running on");
  }

  /** An emulator of Azure's blob storage, with one account. */
  public static Server azurite(Path home, String account, String key) throws IOException {
    int port = freePort();
    Cli node = new Cli(Peers.program("node"), home).with("AZURITE_ACCOUNTS", account + ":" + key);
    return start(
        node.command(
            Peers.program("azurite-blob").toString(),
            "--blobHost=127.0.0.1",
            "--blobPort=" + port,
            "--disableTelemetry",
            "--inMemoryPersistence",
            "--silent"),
        port,
        home,
        "successfully listens");
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Returns once the server has printed {@code whenReady}, into "log" in its folder. */
  public static Server start(ProcessBuilder command, int port, Path home, String whenReady)
      throws IOException {
    Path log = home.resolve("log");
    Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    while (!Files.readString(log).contains(whenReady)) {
      assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
      LockSupport.parkNanos(20_000_000);
    }
    return new Server(process, port);
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
