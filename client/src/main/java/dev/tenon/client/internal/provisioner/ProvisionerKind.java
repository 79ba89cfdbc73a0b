package dev.tenon.client.internal.provisioner;

import dev.tenon.client.internal.extension.Extensions;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Attribute.Flag;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The provisioners that a configuration can name. */
public enum ProvisionerKind {
  LOCAL_EXEC("local-exec", LocalExec.SCHEMA, List.of()),
  REMOTE_EXEC(
      "remote-exec",
      Block.of(
          Map.of(
              "inline", Attribute.of(Type.list(Type.STRING), Flag.OPTIONAL),
              "script", Attribute.of(Type.STRING, Flag.OPTIONAL),
              "scripts", Attribute.of(Type.list(Type.STRING), Flag.OPTIONAL)),
          Map.of()),
      List.of("inline", "script", "scripts")),
  FILE(
      "file",
      Block.of(
          Map.of(
              "source", Attribute.of(Type.STRING, Flag.OPTIONAL),
              "content", Attribute.of(Type.STRING, Flag.OPTIONAL),
              "destination", Attribute.of(Type.STRING, Flag.REQUIRED)),
          Map.of()),
      List.of("source", "content"));

  private final String label;

  @SuppressWarnings("ImmutableEnumChecker") // Neither is ever changed.
  private final Block schema;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> exactlyOne;

  ProvisionerKind(String label, Block schema, List<String> exactlyOne) {
    this.label = label;
    this.schema = schema;
    this.exactlyOne = exactlyOne;
  }

  public static @Nullable ProvisionerKind labelled(String label) {
    return Stream.of(values()).filter(kind -> kind.label.equals(label)).findAny().orElse(null);
  }

  public String label() {
    return label;
  }

  public Block schema() {
    return schema;
  }

  /** Whether it uses a connection. */
  public boolean isRemote() {
    return this != LOCAL_EXEC;
  }

  /** The errors in arguments of its schema, of which some may be unknown. */
  public List<Diagnostic> check(Value config) {
    List<Value> choices = exactlyOne.stream().map(config::get).toList();
    if (choices.isEmpty()
        || (choices.stream().filter(Value::isPresent).count() <= 1
            && !choices.stream().allMatch(Value::isNull))) {
      return List.of();
    }
    return List.of(
        Diagnostic.error(
            "Invalid " + label + " provisioner configuration",
            "Set exactly one of these: " + String.join(", ", exactlyOne) + "."));
  }

  /** What keeps it from running over this connection, and what it would ignore there. */
  public List<Diagnostic> vet(Value connection) {
    if (connection.isNull()) {
      return List.of();
    }
    remote();
    return ConnectionArguments.check(connection);
  }

  /**
   * Starts it, with arguments that are wholly known.
   *
   * @param lines gets each line to print, on any thread
   * @return the errors, if it failed. Cancelling this future stops it.
   */
  public CompletableFuture<List<Diagnostic>> start(
      Value config, Value connection, Workplace place, Consumer<String> lines) {
    return isRemote()
        ? new RemoteRun(remote(), config, connection, place, lines).start()
        : LocalExec.start(config, place.directory(), place.environment(), lines);
  }

  /** Throws if its module is not installed. */
  private RemoteProvisioner remote() {
    return Extensions.find(RemoteProvisioner.class, label, "provisioner").orElseThrow();
  }
}
