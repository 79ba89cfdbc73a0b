package dev.tenon.proto.internal.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code TF_REATTACH_PROVIDERS}: providers that run already, by source address. */
public final class Reattachment {
  public static final String VARIABLE = "TF_REATTACH_PROVIDERS";

  private Reattachment() {}

  /** Throws a {@code DiagnosticException} if the variable is malformed. */
  public static Map<String, Handshake> from(Map<String, String> environment) {
    String json = environment.getOrDefault(VARIABLE, "");
    if (json.isBlank()) {
      return Map.of();
    }
    Map<String, Handshake> running = new HashMap<>();
    try {
      Value all = JsonCodec.decodeImplied(json.getBytes(UTF_8));
      if (!all.hasEntries()) {
        throw new IllegalArgumentException("It must be a JSON object, keyed by source address.");
      }
      all.entries().forEach((source, entry) -> running.put(source, handshake(entry)));
    } catch (ValueException | IllegalArgumentException e) {
      throw Diagnostic.error("Invalid " + VARIABLE, String.valueOf(e.getMessage())).exception();
    }
    return running;
  }

  private static Handshake handshake(Value entry) {
    if (!text(entry, "Protocol").equals("grpc")) {
      throw new IllegalArgumentException("The \"Protocol\" of each provider must be \"grpc\".");
    }
    // Old SDKs leave the version out, and mean 5.
    String version = text(entry, "ProtocolVersion");
    Value address = member(entry, "Addr");
    return new Handshake(
        version.isEmpty() || version.equals("0") ? 5 : Handshake.protocol(version),
        Handshake.address(text(address, "Network"), text(address, "String")),
        "");
  }

  private static Value member(Value object, String name) {
    Value member = object.hasEntries() ? object.entries().get(name) : null;
    return member == null ? Value.nullOf(Type.DYNAMIC) : member;
  }

  private static String text(Value object, String name) {
    Value member = member(object, name);
    if (member.isPresent() && member.type().equals(Type.NUMBER)) {
      return member.asNumber().toString();
    }
    return member.isPresent() && member.type().equals(Type.STRING) ? member.asString() : "";
  }

  public static String json(List<String> sources, Path socket) {
    Value entry =
        Value.object(
            Map.of(
                "Protocol", Value.of("grpc"),
                "ProtocolVersion", Value.of(6),
                "Pid", Value.of(ProcessHandle.current().pid()),
                "Test", Value.of(true),
                "Addr",
                    Value.object(
                        Map.of(
                            "Network", Value.of("unix"), "String", Value.of(socket.toString())))));
    Map<String, Value> entries = new HashMap<>();
    sources.forEach(source -> entries.put(source, entry));
    Value all = Value.object(entries);
    return new String(JsonCodec.encode(all, all.type()), UTF_8);
  }
}
