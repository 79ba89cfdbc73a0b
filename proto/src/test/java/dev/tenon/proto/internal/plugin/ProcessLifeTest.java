package dev.tenon.proto.internal.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.wire.RemoteProvider;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ProcessLifeTest {
  @TempDir Path folder;

  /** A core that launches a provider, prints its process id and socket, and waits to be killed. */
  static final class Core {
    public static void main(String[] arguments) throws InterruptedException {
      PluginProcess process =
          PluginProcess.start(
              Launch.of("null", Path.of(arguments[0]), Map.of("TF_DISABLE_PLUGIN_TLS", "1")));
      System.out.println(process.pid().join() + "\n" + process.handshake().join().address());
      Thread.sleep(120_000);
    }
  }

  private static Process shell(String script, Map<String, String> variables) throws IOException {
    ProcessBuilder command = new ProcessBuilder("/bin/sh", "-c", script);
    command.environment().putAll(variables);
    return command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }

  /** A process whose parent is dead may stay a zombie, which has no command. */
  private static void awaitEnd(ProcessHandle process, Path socket) throws InterruptedException {
    while (process.info().command().isPresent() || Files.exists(socket)) {
      Thread.sleep(20);
    }
  }

  @Test
  void aGoProviderDoesNotOutliveAKilledCore() throws Exception {
    Process core =
        shell("exec " + Scripts.java(Core.class) + " '" + Peers.provider("null") + "'", Map.of());
    ProcessHandle provider =
        ProcessHandle.of(Long.parseLong(core.inputReader().readLine())).orElseThrow();
    Path socket = Path.of(core.inputReader().readLine());
    assertThat(socket).exists();
    core.destroyForcibly();
    awaitEnd(provider, socket);
  }

  @Test
  void aServedProviderIgnoresCtrlCAndExitsWhenItsHostIsGone() throws Exception {
    // In the foreground, since a shell makes its background jobs ignore SIGINT.
    Process host =
        shell(
            EchoProvider.command() + "; true", Map.of(Handshake.COOKIE_VARIABLE, Handshake.COOKIE));
    Handshake handshake = Handshake.parse(host.inputReader().readLine());
    ProcessHandle provider = host.children().findFirst().orElseThrow();
    assertThat(shell("kill -INT " + provider.pid(), Map.of()).waitFor()).isZero();
    try (Connection connection = Connection.to("echo", handshake, null)) {
      assertThat(RemoteProvider.of("echo", connection).schema().join().diagnostics()).isEmpty();
      host.destroyForcibly();
      awaitEnd(provider, ((UnixDomainSocketAddress) handshake.address()).getPath());
    }
  }

  @Test
  void aServedProviderAnswersNoOneButItsHost() throws IOException {
    try (PluginProcess process =
        PluginProcess.start(Launch.of("echo", EchoProvider.install(folder), System.getenv()))) {
      Handshake handshake = process.handshake().join();
      for (MutualTls stranger : Arrays.asList(MutualTls.generate(), null)) {
        try (Connection connection = Connection.to("echo", handshake, stranger)) {
          assertThat(RemoteProvider.of("echo", connection).schema().join().hasErrors()).isTrue();
        }
      }
      assertThat(RemoteProvider.of("echo", process).schema().join().hasErrors()).isFalse();
    }
  }

  @Test
  void runByHandAProviderExplainsItself() throws IOException {
    Cli.Result result = new Cli(EchoProvider.install(folder), folder).run();
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("provider plugin");
  }

  @Test
  void openTofuShakesHandsWithAServedProvider() throws IOException {
    String platform = Peers.provider("null").getParent().getFileName().toString();
    EchoProvider.install(folder.resolve("plugins/example.com/tenon/echo/1.0.0/" + platform));
    Cli tofu =
        new Cli(Peers.tofu(), folder)
            .write(
                "main.tf",
                """
                terraform {
                  required_providers { echo = { source = "example.com/tenon/echo" } }
                }
                resource "echo_note" "n" { text = "hello" }
                """);
    tofu.ok("init", "-plugin-dir=plugins");
    assertThat(tofu.ok("providers", "schema", "-json").out()).contains("echo_note");
  }
}
