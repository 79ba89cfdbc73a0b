package dev.tenon.testkit.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.sdk.Call;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.Resource;
import dev.tenon.testing.Peers;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A provider that takes over from one in Go, on protocol 5. */
class OlderExecutableTest {
  record Settings() {}

  record Marker(Optional<Map<String, String>> triggers, Computed<String> id) {}

  record Markers() implements Resource<Marker> {
    @Override
    public Marker create(Marker planned, Call call) {
      return new Marker(planned.triggers(), Computed.of("java"));
    }

    @Override
    public Optional<Marker> read(Marker prior, Call call) {
      return Optional.of(prior);
    }

    @Override
    public void delete(Marker prior, Call call) {}
  }

  @RegisterExtension
  static final Acceptance NULL =
      Acceptance.of(
              Provider.named("null", Settings.class, settings -> "")
                  .resource("resource", Marker.class, unused -> new Markers())
                  .build())
          .on(Core.TENON, Core.OPENTOFU);

  @TestTemplate
  void keepsTheObjectsOfItsPredecessor(Workspace work) {
    work.useRelease(Peers.provider("null"))
        .configure("resource \"null_resource\" \"r\" { triggers = { a = 1 } }");
    assertThat(work.apply()).hasMatch("null_resource.r", "id", "\\d+");

    assertThat(work.upgrade().plan()).isEmpty();
    assertThat(work.plan(Map.of(), "-replace=null_resource.r").apply())
        .has("null_resource.r", "id", "java");
    assertThatThrownBy(() -> work.useRelease(work.directory().resolve("missing")))
        .hasMessageContaining("did not start");
  }
}
