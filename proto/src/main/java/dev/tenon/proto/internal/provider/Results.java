package dev.tenon.proto.internal.provider;

import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a provider answers. Values that have crossed the wire have no marks. */
public final class Results {
  private Results() {}

  /** {@code legacy} says that the provider is on the legacy type system, so is held to less. */
  public record Planned(RemoteObject object, List<Path> requiresReplace, boolean legacy) {}

  public record Applied(RemoteObject object, boolean legacy) {}

  public record Imported(String type, RemoteObject object) {}

  public record Opened(Value value, Bytes privateData, @Nullable Instant renewAt) {}

  public record Renewed(Bytes privateData, @Nullable Instant renewAt) {}

  /** One object that a search found; {@code value} only if it was asked for. */
  public record Found(String displayName, @Nullable Value identity, @Nullable Value value) {}
}
