package dev.tenon.client.internal.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.config.DeclaredBackend;
import dev.tenon.client.internal.hcl.Argument;
import dev.tenon.client.internal.hcl.Evaluator;
import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.client.internal.hcl.decode.BlockDecoder;
import dev.tenon.client.internal.hcl.syntax.Parser;
import dev.tenon.client.internal.workdir.FileProblems;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/** A kind of backend with a value for each of its arguments. */
record BackendConfig(BackendKind kind, Value values) {
  /** What a configuration without a backend block has. */
  static BackendConfig implied() {
    return new BackendConfig(CoreBackend.LOCAL, CoreBackend.LOCAL.schema().emptyValue());
  }

  static BackendConfig of(DeclaredBackend declared) {
    BackendKind kind = BackendKind.named(declared.type(), declared.range());
    Diagnostics diagnostics = new Diagnostics();
    Value values =
        BlockDecoder.decode(declared.body(), kind.schema(), declared.scope(), diagnostics);
    diagnostics.throwIfErrors();
    if (Marks.holdsSecret(values) || !values.isWhollyKnown()) {
      throw Diagnostic.error(
              "Invalid backend configuration",
              Marks.holdsSecret(values)
                  ? "The backend's arguments are saved in the data directory, so none may be sensitive or ephemeral. Pass secrets in the backend's environment variables."
                  : "The backend's arguments must be known before anything is planned.")
          .at(declared.range())
          .exception();
    }
    return new BackendConfig(kind, values);
  }

  /** From an object or map that has some of the arguments, or from null. */
  static BackendConfig of(String type, Value some) {
    BackendKind kind = BackendKind.named(type, null);
    return new BackendConfig(kind, complete(Marks.strip(some), kind.schema(), kind, "config"));
  }

  private static Value complete(Value some, Block schema, BackendKind kind, String name) {
    if (!some.isNull() && !some.hasEntries()) {
      throw invalid(kind, name, "must be an object");
    }
    Map<String, Value> all = new HashMap<>(schema.emptyValue().entries());
    Map<String, Value> given = some.isNull() ? Map.of() : some.entries();
    given.forEach(
        (key, value) -> {
          Attribute attribute = schema.attributes().get(key);
          if (attribute == null) {
            throw unknown(kind, key, schema);
          }
          Nested nested = attribute.nested();
          try {
            all.put(
                key,
                nested == null || value.isNull()
                    ? Conversions.convert(value, attribute.type())
                    : complete(value, nested.block(), kind, key));
          } catch (ValueException e) {
            throw invalid(kind, key, "must be a " + attribute.type().friendlyName());
          }
        });
    return Value.object(all);
  }

  /** With one {@code -backend-config}: {@code name=value}, or a file of arguments. */
  BackendConfig overriddenBy(String option, Path directory) {
    Map<String, Value> all = new HashMap<>(values.entries());
    int equals = option.indexOf('=');
    if (equals >= 0) {
      String name = option.substring(0, equals).strip();
      String text = option.substring(equals + 1);
      Attribute attribute = kind.schema().attributes().get(name);
      all.put(
          name,
          attribute == null || attribute.type().isPrimitive()
              ? Value.of(text)
              : Evaluator.constant(
                  Parser.expression(new SourceFile("-backend-config=" + name, text))));
    } else if (!option.isEmpty()) {
      Diagnostics diagnostics = new Diagnostics();
      Map<String, Argument> arguments =
          Parser.file(read(option, directory), diagnostics).justAttributes(diagnostics);
      diagnostics.throwIfErrors();
      arguments.forEach(
          (name, argument) -> all.put(name, Evaluator.constant(argument.expression())));
    }
    return of(kind.type(), Value.object(all));
  }

  private static SourceFile read(String name, Path directory) {
    try {
      return Parser.source(name, Files.readAllBytes(directory.resolve(name)));
    } catch (IOException e) {
      throw Diagnostic.error("Failed to read -backend-config", FileProblems.describe(e) + ".")
          .exception();
    }
  }

  private static DiagnosticException unknown(BackendKind kind, String name, Block schema) {
    return Diagnostic.error(
            "Invalid backend configuration argument",
            "The %s backend has no argument named %s.%s"
                .formatted(
                    kind.type(),
                    Quoting.quote(name),
                    Suggestions.didYouMean(name, schema.attributes().keySet())))
        .exception();
  }

  private static DiagnosticException invalid(BackendKind kind, String name, String problem) {
    return Diagnostic.error(
            "Invalid backend configuration",
            "\"%s\" of the %s backend %s.".formatted(name, kind.type(), problem))
        .exception();
  }

  /** The values as the directory's record holds them. */
  Value recorded() {
    Map<String, Value> kept = new HashMap<>(values.entries());
    kind.newerArguments().stream().filter(name -> values.get(name).isNull()).forEach(kept::remove);
    return Value.object(kept);
  }

  /** The number by which OpenTofu tells that a backend block is the one that it last saw. */
  long hash() {
    StringBuilder text = new StringBuilder();
    spell(Value.tuple(List.of(Value.of(kind.type()), recorded())), text);
    CRC32 checksum = new CRC32();
    checksum.update(text.toString().getBytes(UTF_8));
    return checksum.getValue();
  }

  private static void spell(Value value, StringBuilder text) {
    if (value.isNull()) {
      text.append('~');
    } else if (value.hasElements() || value.hasEntries()) {
      String brackets =
          value.isObject() || value.isTuple() ? "<>" : value.hasElements() ? "[]" : "{}";
      text.append(brackets.charAt(0));
      Parts.forEach(
          value,
          (step, part) -> {
            if (step instanceof dev.tenon.value.Path.Key key) {
              text.append(Quoting.quote(key.key())).append(':');
            }
            spell(part, text);
            text.append(';');
          });
      text.append(brackets.charAt(1));
    } else if (value.type().equals(Type.BOOL)) {
      text.append(value.asBool() ? 'T' : 'F');
    } else if (value.type().equals(Type.STRING)) {
      text.append(Quoting.quote(value.asString()));
    } else {
      text.append(Conversions.convert(value, Type.STRING).asString());
    }
  }

  Backend open(BackendContext context) {
    return new Backend(
        context, kind.type(), kind.open(new BackendSettings(kind.type(), values, context)));
  }

  @Override
  public String toString() {
    return kind.type();
  }
}
