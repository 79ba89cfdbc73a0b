package dev.tenon.client.internal.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.state.JsonCursor;
import dev.tenon.client.internal.state.PrivateFiles;
import dev.tenon.client.internal.state.StateStore;
import dev.tenon.client.internal.workdir.FileProblems;
import dev.tenon.proto.internal.codec.Json;
import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * {@code .terraform/terraform.tfstate}: the backend that {@code init} last set up.
 *
 * @param configJson the block's arguments merged with {@code -backend-config}
 * @param hash that of the block alone
 */
record BackendRecord(String type, String configJson, long hash) {
  private static final int FORMAT = 3;

  static BackendRecord of(BackendConfig config, long hash) {
    Value values = config.recorded();
    byte[] json = JsonCodec.encode(values, values.type());
    return new BackendRecord(config.kind().type(), new String(json, UTF_8), hash);
  }

  private static Path fileIn(BackendContext context) {
    return context.dataDirectory().resolve("terraform.tfstate");
  }

  static Optional<BackendRecord> read(BackendContext context) {
    Path file = fileIn(context);
    Map<String, String> fields = new HashMap<>();
    try {
      if (!Files.exists(file) || Files.size(file) == 0) {
        return Optional.empty();
      }
      try (JsonCursor cursor = new JsonCursor(Files.readAllBytes(file))) {
        cursor.fields(
            name -> {
              if (name.equals("backend")) {
                cursor.fields(
                    field ->
                        fields.put(field, field.equals("type") ? cursor.text() : cursor.raw()));
              } else {
                cursor.raw();
              }
            });
      }
    } catch (IOException e) {
      throw damaged(
          e instanceof FileSystemException ? FileProblems.describe(e) : JsonCursor.describe(e));
    }
    String type = fields.getOrDefault("type", "");
    String hash = fields.getOrDefault("hash", "");
    return type.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new BackendRecord(
                type,
                fields.getOrDefault("config", "{}"),
                hash.matches("[0-9]{1,18}") ? Long.parseLong(hash) : -1));
  }

  private static DiagnosticException damaged(String problem) {
    return Diagnostic.error(
            "Damaged backend record",
            "terraform.tfstate in the data directory cannot be read: %s. \"tenon init -reconfigure\" writes it anew."
                .formatted(problem))
        .exception();
  }

  /** Another program's record may list arguments that we lack, which is fine if they are null. */
  BackendConfig config() {
    try {
      Value written = JsonCodec.decodeImplied(configJson.getBytes(UTF_8));
      return BackendConfig.of(type, withoutNulls(written));
    } catch (ValueException e) {
      throw damaged("its config is not an object");
    }
  }

  private static Value withoutNulls(Value value) {
    if (!value.hasEntries()) {
      return value;
    }
    Map<String, Value> kept = new HashMap<>(value.entries());
    kept.values().removeIf(Value::isNull);
    kept.replaceAll((name, part) -> withoutNulls(part));
    return Value.object(kept);
  }

  /** Whether the block is the one that this was made from, or says all the same. */
  boolean matches(BackendConfig block) {
    return type.equals(block.kind().type()) && (hash == block.hash() || config().equals(block));
  }

  /** Privately, as {@code -backend-config} often carries a password. */
  void write(BackendContext context) {
    byte[] record =
        Json.write(
            json -> {
              json.useDefaultPrettyPrinter().writeStartObject();
              json.writeNumberField("version", FORMAT);
              json.writeObjectFieldStart("backend");
              json.writeStringField("type", type);
              json.writeFieldName("config");
              json.writeRawValue(configJson);
              json.writeNumberField("hash", hash);
              json.writeEndObject();
              json.writeEndObject();
            });
    try {
      PrivateFiles.replace(fileIn(context), record);
    } catch (IOException e) {
      throw StateStore.failure("Failed to record the backend", fileIn(context).toString(), e);
    }
  }

  static void delete(BackendContext context) {
    try {
      Files.deleteIfExists(fileIn(context));
    } catch (IOException e) {
      throw StateStore.failure("Failed to record the backend", fileIn(context).toString(), e);
    }
  }
}
