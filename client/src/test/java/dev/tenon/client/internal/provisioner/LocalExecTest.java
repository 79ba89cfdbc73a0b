package dev.tenon.client.internal.provisioner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.value.Mark;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalExecTest {
  @TempDir Path directory;
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();

  private CompletableFuture<List<Diagnostic>> start(String command, Map<String, Value> more) {
    Map<String, Value> config = new HashMap<>(LocalExec.SCHEMA.emptyValue().entries());
    config.put("command", Value.of(command));
    config.putAll(more);
    return LocalExec.start(
        Value.object(config),
        directory,
        Map.of("PATH", System.getenv("PATH"), "A", "run"),
        lines::add);
  }

  @Test
  void theCommandGetsItsInterpreterDirectoryAndEnvironment() throws IOException {
    Files.createDirectory(directory.resolve("my work"));
    Map<String, Value> more =
        Map.of(
            "interpreter", Value.list(Type.STRING, List.of(Value.of("/bin/sh"), Value.of("-ec"))),
            "working_dir", Value.of("my work"),
            "environment", Value.map(Type.STRING, Map.of("B", Value.of("$(own)"))));

    assertThat(start("cat; echo $A $B >&2; touch made; printf '\\033[1m'", more).join()).isEmpty();

    assertThat(lines).hasSize(3).endsWith("run $(own)", "\\u001b[1m");
    assertThat(lines.peek()).startsWith("Executing: [\"/bin/sh\" \"-ec\" \"cat;");
    assertThat(directory.resolve("my work/made")).exists();
  }

  @Test
  void aFailureHasTheStatusAndTheEndOfTheOutput() {
    List<Diagnostic> errors = start("seq 20000; exit 3", Map.of("quiet", Value.of(true))).join();

    assertThat(errors.get(0).detail())
        .contains("exit status 3")
        .endsWith("20000\n")
        .hasSizeLessThan(9000);
    assertThat(lines).hasSize(20001).first().asString().contains("quiet");
  }

  @Test
  void aMarkAnywhereHidesTheCommandAndItsOutput() {
    Value secret = Value.of("hunter2").mark(new Mark.Unstored("a_b.c.password"));

    List<Diagnostic> failed =
        start(
                "echo $B hunter2; false",
                Map.of("environment", Value.map(Type.STRING, Map.of("B", secret))))
            .join();
    List<Diagnostic> unstarted = start("true", Map.of("working_dir", secret)).join();

    assertThat(failed.get(0).detail() + unstarted.get(0).detail() + lines)
        .doesNotContain("hunter2");
  }

  @Test
  void cancellingKillsTheCommandsChildren() throws Exception {
    CompletableFuture<List<Diagnostic>> running = start("sleep 600 & echo $!; wait", Map.of());
    lines.take();
    ProcessHandle child = ProcessHandle.of(Long.parseLong(lines.take())).orElseThrow();

    running.cancel(true);

    assertThat(child.onExit().get(1, TimeUnit.MINUTES).isAlive()).isFalse();
  }

  @Test
  void aJobLeftInTheBackgroundDoesNotHoldUpTheRun() throws Exception {
    assertThat(start("sleep 600 & echo $!", Map.of()).get(1, TimeUnit.MINUTES)).isEmpty();

    lines.take();
    assertThat(ProcessHandle.of(Long.parseLong(lines.take())).orElseThrow().destroy()).isTrue();
  }
}
