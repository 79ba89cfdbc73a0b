package dev.tenon.proto.internal.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.wire.RemoteProvider;
import dev.tenon.testing.Peers;
import dev.tenon.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchFailureTest {
  @TempDir Path folder;

  private PluginProcess start(String script, Duration patience) throws IOException {
    Path executable = Scripts.write(folder, "provider", "echo $$ > pid\n" + script);
    return PluginProcess.start(
        new Launch(
            "acme/broken",
            () -> executable,
            folder,
            System.getenv(),
            line -> {},
            UnaryOperator.identity(),
            patience));
  }

  private String failure(String script) throws IOException {
    return failure(script, Launch.USUAL_PATIENCE);
  }

  /** The error's detail. It names the provider, and the process is gone after closing. */
  private String failure(String script, Duration patience) throws IOException {
    List<Diagnostic> errors;
    try (PluginProcess process = start(script, patience)) {
      errors = RemoteProvider.of("acme/broken", process).schema().join().diagnostics();
    }
    assertThat(ProcessHandle.of(Long.parseLong(Files.readString(folder.resolve("pid")).strip())))
        .isEmpty();
    assertThat(errors).singleElement().matches(Diagnostic::isError);
    assertThat(errors.get(0).detail()).contains("acme/broken").doesNotContain("Exception");
    return errors.get(0).detail();
  }

  @Test
  void anEarlyExitShowsItsCodeAndTheEndOfStderr() throws IOException {
    assertThat(
            failure("seq 1 50000 >&2; echo '[DEBUG] noise' >&2; printf 'no licence' >&2; exit 3"))
        .contains("exit code 3", "50000\n  no licence")
        .doesNotContain("noise", "  49000\n");
  }

  @Test
  void aCrashReportIsShownFromItsStart() throws IOException {
    assertThat(failure("echo 'panic: nil map' >&2; seq 1 500 >&2; exit 2"))
        .contains("panic: nil map")
        .doesNotContain("  499\n");
  }

  @Test
  void garbageIsQuotedHarmlessly() throws IOException {
    assertThat(failure("printf 'good \\377\\033[2J morning\\n'; exec sleep 300"))
        .contains("not a plugin handshake", "morning")
        .doesNotContain("\u001b");
  }

  @Test
  void silenceRunsOutOfTime() throws IOException {
    assertThat(failure("exec sleep 300", Duration.ofMillis(200))).contains("no handshake within");
  }

  @ParameterizedTest
  @CsvSource({
    "1|99|unix|socket|grpc|, protocol 99",
    "1|5|unix|socket|netrpc|, netrpc",
    "1|5|pigeon|loft|grpc|, pigeon",
    "1|5|unix|socket|grpc|, has no certificate",
    "1|5|unix|socket|grpc|AAAA, certificate cannot be read"
  })
  void aHandshakeThatCannotBeUsedIsRefused(String line, String reason) throws IOException {
    assertThat(failure("echo '" + line + "'; exec sleep 300")).contains(reason);
  }

  @Test
  void aProviderWithAnotherCertificateThanItAnnouncedIsRefused() throws IOException {
    String swap = "{ read -r line; echo \"${line%|*}|" + MutualTls.generate().base64() + "\"; }";
    assertThat(failure("'" + Peers.provider("null") + "' | " + swap))
        .contains("not the one that was announced");
  }

  @Test
  void whatAProviderAnnouncesIsRemovedOnlyIfItIsAPluginsSocket() throws IOException {
    Path pipe = folder.resolve("pipe");
    failure("mkfifo pipe; echo '1|5|unix|" + pipe + "|grpc|'; exec sleep 300");
    Path file = Files.writeString(folder.resolve("plugin1"), "kept");
    failure("echo '1|5|unix|" + file + "|grpc|'; exec sleep 300");
    assertThat(List.of(pipe, file)).allMatch(Files::exists);
  }

  @Test
  void closingDuringALaunchEndsIt() throws IOException {
    PluginProcess process = start("exec sleep 300", Launch.USUAL_PATIENCE);
    process.close();
    assertThat(RemoteProvider.of("acme/broken", process).schema().join().hasErrors()).isTrue();
  }

  @Test
  void deathInMidCallFailsThatCallAndTheLaterOnes() throws IOException {
    try (PluginProcess process = start("exec " + EchoProvider.command(), Launch.USUAL_PATIENCE)) {
      ProviderService provider = RemoteProvider.of("acme/broken", process);
      Value note = Value.object(Map.of("text", Value.of("crash"), "id", Value.of("1")));
      Requests.Apply request =
          new Requests.Apply("echo_note", note, RemoteObject.of(note), note, Context.TENON);
      for (int call = 0; call < 2; call++) {
        assertThatThrownBy(provider.apply(request).join()::orThrow)
            .hasMessageContainingAll(
                "acme/broken", "ApplyResourceChange", "exit code 7", "last words");
      }
    }
  }
}
