package dev.tenon.client.internal.provisioner;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Attribute.Flag;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.text.GoDurations;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The arguments of a {@code connection} block. */
public final class ConnectionArguments {
  public static final Block SCHEMA = schema();

  /** Stands for no block. */
  public static final Value NONE = Value.nullOf(SCHEMA.type());

  private static final List<String> ONLY_FOR_WINRM =
      List.of("cacert", "https", "insecure", "use_ntlm");
  private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(5);

  private ConnectionArguments() {}

  private static Block schema() {
    Map<String, Attribute> all = new HashMap<>();
    all.put("host", Attribute.of(Type.STRING, Flag.REQUIRED));
    add(all, Type.STRING, "type user password private_key certificate host_key agent_identity");
    add(all, Type.STRING, "timeout script_path target_platform cacert");
    add(all, Type.STRING, "bastion_host bastion_user bastion_password bastion_private_key");
    add(all, Type.STRING, "bastion_certificate bastion_host_key");
    add(all, Type.STRING, "proxy_scheme proxy_host proxy_user_name proxy_user_password");
    add(all, Type.NUMBER, "port bastion_port proxy_port");
    add(all, Type.BOOL, "agent https insecure use_ntlm");
    return Block.of(all, Map.of());
  }

  private static void add(Map<String, Attribute> all, Type type, String names) {
    Stream.of(names.split(" ")).forEach(name -> all.put(name, Attribute.of(type, Flag.OPTIONAL)));
  }

  /** A string argument, or "" if it is null or unknown. */
  public static String text(Value connection, String name) {
    return connection.get(name).isPresent() ? connection.get(name).asString() : "";
  }

  /** How long to go on trying to connect. */
  public static Duration timeout(Value connection) {
    return writtenTimeout(connection).orElse(USUAL_TIMEOUT);
  }

  /** Empty if it is no duration. */
  private static Optional<Duration> writtenTimeout(Value connection) {
    String text = text(connection, "timeout");
    try {
      return Optional.of(text.isEmpty() ? USUAL_TIMEOUT : GoDurations.parse(text));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** Refuses any type but SSH, and warns of what has no effect. */
  static List<Diagnostic> check(Value connection) {
    String type = text(connection, "type");
    if (!type.isEmpty() && !type.equals("ssh")) {
      String named =
          Marks.isSecret(connection.get("type")) ? "this type" : "type " + Quoting.quote(type);
      return List.of(
          Diagnostic.error(
              "Unsupported feature",
              "Tenon does not support connections of %s. The only type is \"ssh\", which reaches Windows with target_platform = \"windows\"."
                  .formatted(named)));
    }
    List<Diagnostic> warnings = new ArrayList<>();
    for (String name : ONLY_FOR_WINRM) {
      if (connection.get(name).isPresent()) {
        warnings.add(
            Diagnostic.warning(
                "Connection argument has no effect", name + " is for WinRM, and not for SSH."));
      }
    }
    if (writtenTimeout(connection).isEmpty()) {
      warnings.add(
          Diagnostic.warning(
              "Invalid connection timeout",
              "It must be a time with a unit, such as \"90s\". Tenon uses \"5m\" instead."));
    }
    return warnings;
  }
}
