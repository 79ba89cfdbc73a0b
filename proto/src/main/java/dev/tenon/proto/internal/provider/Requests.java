package dev.tenon.proto.internal.provider;

import dev.tenon.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a core asks of a provider. Marks on the values do not cross the wire. */
public final class Requests {
  private Requests() {}

  /** Validates one block of any kind. */
  public record Validate(
      Kind kind, String type, Value config, Expansion expansion, Context context) {}

  /** {@code coreVersion} is the Terraform version that the core stands for. */
  public record Configure(Value config, String coreVersion, Context context) {}

  /** Brings stored attributes or a stored identity to the current version of their schema. */
  public record Upgrade(String type, RawState stored) {}

  public record Read(String type, RemoteObject prior, Context context) {}

  /** To create, the prior value is null; to destroy, {@code proposed} and {@code config} are. */
  public record Plan(
      String type, RemoteObject prior, Value proposed, Value config, Context context) {}

  public record Apply(
      String type, Value prior, RemoteObject planned, Value config, Context context) {}

  /** By {@code identity} if there is one, and else by {@code id}. */
  public record Import(String type, String id, @Nullable Value identity, Context context) {}

  /**
   * Turns a stored object of another type, perhaps another provider's, into a {@code targetType}.
   */
  public record Move(
      String sourceProvider,
      String sourceType,
      RawState source,
      Bytes sourcePrivate,
      @Nullable RawState sourceIdentity,
      String targetType) {}

  /** Reads a data source, opens an ephemeral resource, or plans or invokes an action. */
  public record Evaluate(String type, Value config, Context context) {}

  /** Renews or closes an open ephemeral resource. */
  public record Lease(String type, Bytes privateData) {}

  /** Asks for the configuration that would give this state. */
  public record Generate(String type, Value state) {}

  public record Call(String function, List<Value> arguments) {}

  /** Lists existing objects of a resource type, at most {@code limit} of them. */
  public record Search(String type, Value config, boolean includeObjects, long limit) {}
}
