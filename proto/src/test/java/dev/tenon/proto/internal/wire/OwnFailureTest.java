package dev.tenon.proto.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class OwnFailureTest {
  private static List<Diagnostic> ofCallThatThrows(Throwable failure) {
    return RemoteProvider.of(
            "acme", (rpc, request, replies) -> CompletableFuture.failedFuture(failure))
        .stop()
        .join();
  }

  @Test
  void aMissingClassIsNamedAndKeptAsTheCause() {
    Error missing = new NoClassDefFoundError("io/netty/channel/IoHandler");

    assertThat(new DiagnosticException(ofCallThatThrows(missing)))
        .hasMessageContainingAll("Tenon cannot load a class", "io.netty.channel.IoHandler")
        .hasMessageNotContaining("acme")
        .cause()
        .isSameAs(missing);
  }

  @Test
  void anUnforeseenExceptionIsTenonsOwnAndItsMessageIsNotShown() {
    assertThat(new DiagnosticException(ofCallThatThrows(new IllegalStateException("swordfish"))))
        .hasMessageContainingAll("a bug in Tenon", "IllegalStateException")
        .hasMessageNotContaining("swordfish")
        .hasCauseInstanceOf(IllegalStateException.class);
  }
}
