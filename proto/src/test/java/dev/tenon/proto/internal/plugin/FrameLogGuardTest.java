package dev.tenon.proto.internal.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.wire.RemoteProvider;
import dev.tenon.value.Value;
import io.netty.util.internal.logging.InternalLoggerFactory;
import io.netty.util.internal.logging.JdkLoggerFactory;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class FrameLogGuardTest {
  private final List<String> logged = new CopyOnWriteArrayList<>();

  private final Handler collector =
      new Handler() {
        @Override
        public void publish(LogRecord entry) {
          logged.add(entry.getMessage());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  @Test
  void aProgramThatLogsEverythingSeesNoMessageAtEitherEnd() {
    InternalLoggerFactory before = InternalLoggerFactory.getDefaultFactory();
    InternalLoggerFactory.setDefaultFactory(JdkLoggerFactory.INSTANCE);
    Logger libraries = Logger.getLogger("io");
    libraries.setLevel(Level.ALL);
    libraries.addHandler(collector);
    try (PluginServer server = PluginServer.start(new EchoProvider());
        Connection connection = server.connect("echo")) {
      RemoteObject note =
          RemoteObject.of(Value.object(Map.of("text", Value.of("swordfish"), "id", Value.of("1"))));
      Requests.Read request = new Requests.Read("echo_note", note, Context.TENON);
      assertThat(RemoteProvider.of("echo", connection).read(request).join().orThrow())
          .isEqualTo(note);
      InternalLoggerFactory.getInstance("io.example").debug("the program's own line");
    } finally {
      libraries.removeHandler(collector);
      libraries.setLevel(null);
      InternalLoggerFactory.setDefaultFactory(before);
    }
    assertThat(String.join("\n", logged))
        .contains("the program's own line")
        .doesNotContain("swordfish", HexFormat.of().formatHex("swordfish".getBytes(UTF_8)));
  }
}
