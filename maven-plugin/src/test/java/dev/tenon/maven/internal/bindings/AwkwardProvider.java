package dev.tenon.maven.internal.bindings;

import static dev.tenon.proto.internal.schema.Attribute.Flag.COMPUTED;
import static dev.tenon.proto.internal.schema.Attribute.Flag.OPTIONAL;
import static dev.tenon.proto.internal.schema.Attribute.Flag.REQUIRED;
import static dev.tenon.proto.internal.schema.Attribute.Flag.SENSITIVE;
import static dev.tenon.proto.internal.schema.Attribute.Flag.WRITE_ONLY;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.plugin.PluginServer;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Docs;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Has all that is hard to say in Java. Its objects are their arguments, with an id. */
final class AwkwardProvider implements ProviderService {
  static final String TEXT =
      "Ends */ int x; /* \\u002a/ C:\\users $L $$ <script>&amp; {@link Nope}\r\n@deprecated \u00e9\0\n\n/";

  /** Names that are keywords, methods or classes already, or that differ only slightly. */
  private static final List<String> NAMES =
      List.of(
          "class",
          "null",
          "yield",
          "record",
          "_",
          "2fa",
          "to_string",
          "equals",
          "wait",
          "builder",
          "at",
          "set",
          "resolve",
          "as_attribute",
          "value",
          "given",
          "java",
          "string",
          "list",
          "names",
          "binding",
          "con",
          "user_name",
          "username",
          "user-name",
          "a1",
          "a_1",
          "needs_id",
          "\u00e9",
          "*/\"\\u$L",
          "long".repeat(70),
          "long".repeat(70) + "er");

  private final String version = System.getenv().getOrDefault("AWK_VERSION", "");

  public static void main(String[] arguments) {
    PluginServer.serve(AwkwardProvider::new);
  }

  static Path installIn(Path folder) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("terraform-provider-awk"),
            "#!/bin/sh\nexec '%s/bin/java' -XX:TieredStopAtLevel=1 -Xlog:disable -cp '%s' '%s'\n"
                .formatted(
                    System.getProperty("java.home"),
                    System.getProperty("java.class.path"),
                    AwkwardProvider.class.getName()));
    script.toFile().setExecutable(true);
    return script;
  }

  @Override
  public CompletableFuture<Reply<ProviderSchema>> schema() {
    Map<String, Schema> types = new HashMap<>();
    NAMES.forEach(name -> types.put("awk_" + name, Schema.EMPTY));
    Map<String, Attribute> wide = new HashMap<>();
    for (int i = 0; i < 300; i++) {
      wide.put("wide".repeat(60) + i, Attribute.of(Type.STRING, OPTIONAL));
    }
    Map.of(
            "awk_thing", thing(),
            "awk_thing_data", Block.EMPTY,
            "awk_nest", nest(),
            "awk_names", names(),
            "awk_wide", Block.of(wide, Map.of()),
            "awk_tree", tree(9))
        .forEach((name, block) -> types.put(name, new Schema(0, block)));
    Block settings = Block.of(Map.of("region", Attribute.of(Type.STRING, REQUIRED)), Map.of());
    return completedFuture(
        Reply.of(
            ProviderSchema.builder(new Schema(0, settings))
                .types(Kind.RESOURCE, types)
                .types(Kind.DATA_SOURCE, Map.of("awk_thing", new Schema(0, leaf())))
                .build()));
  }

  private Block thing() {
    Map<String, Attribute> all = new HashMap<>();
    all.put("name", Attribute.of(Type.STRING, REQUIRED));
    all.put("zone", Attribute.of(Type.STRING, REQUIRED));
    all.put("id", Attribute.of(Type.STRING, COMPUTED));
    all.put("size", Attribute.of(version.equals("retyped") ? Type.STRING : Type.NUMBER, OPTIONAL));
    all.put("on", Attribute.of(Type.BOOL, OPTIONAL));
    all.put("peers", Attribute.of(Type.list(Type.STRING), OPTIONAL));
    all.put("grid", Attribute.of(Type.map(Type.set(Type.NUMBER)), OPTIONAL));
    all.put("any", Attribute.of(Type.DYNAMIC, OPTIONAL));
    all.put("pair", Attribute.of(Type.tuple(List.of(Type.STRING, Type.BOOL)), OPTIONAL));
    all.put("keys", Attribute.of(Type.map(Type.STRING), OPTIONAL, SENSITIVE));
    all.put("token", Attribute.of(Type.STRING, OPTIONAL, WRITE_ONLY));
    String second = version.equals("renamed") ? "z" : "y";
    all.put(
        "point",
        Attribute.of(Type.object(Map.of("x", Type.NUMBER, second, Type.NUMBER)), OPTIONAL));
    if (version.equals("grown")) {
      all.put("more", Attribute.of(Type.STRING, OPTIONAL));
    }
    return Block.of(all, Map.of());
  }

  private static Block leaf() {
    return Block.of(
        Map.of(
            "key", Attribute.of(Type.STRING, REQUIRED), "id", Attribute.of(Type.STRING, COMPUTED)),
        Map.of());
  }

  private static Block nest() {
    Map<String, Attribute> attributes = new HashMap<>();
    Map<String, Nested> blocks = new HashMap<>();
    for (Nesting nesting : List.of(Nesting.SINGLE, Nesting.LIST, Nesting.SET, Nesting.MAP)) {
      String name = nesting.name().toLowerCase(Locale.ROOT);
      attributes.put("a_" + name, Attribute.of(Nested.of(nesting, leaf()), OPTIONAL));
      blocks.put("b_" + name, Nested.of(nesting, leaf()));
    }
    Block loose = Block.of(Map.of("any", Attribute.of(Type.DYNAMIC, OPTIONAL)), Map.of());
    Block options = Block.of(Map.of("on", Attribute.of(Type.BOOL, OPTIONAL)), Map.of());
    blocks.put("group", Nested.of(Nesting.GROUP, options));
    blocks.put("mixed", Nested.of(Nesting.LIST, loose));
    blocks.put("must", new Nested(Nesting.LIST, leaf(), 1, 1, List.of()));
    blocks.put("may", new Nested(Nesting.SET, leaf(), 0, 1, List.of()));
    return Block.of(attributes, blocks);
  }

  private static Block names() {
    Docs docs = new Docs(TEXT, true, true, TEXT);
    Map<String, Nested> blocks = new HashMap<>();
    Attribute text = new Attribute(Type.STRING, null, Set.of(REQUIRED), docs);
    for (String name : NAMES) {
      Block own = new Block(Map.of(name, text, "id", text), Map.of(), docs);
      blocks.put(name, Nested.of(Nesting.SINGLE, own));
    }
    return new Block(Map.of(), blocks, docs);
  }

  private static Block tree(int depth) {
    if (depth == 0) {
      return leaf();
    }
    Nested below = Nested.of(Nesting.LIST, tree(depth - 1));
    return Block.of(
        Map.of(), Map.of("all_of_these_statements", below, "any_of_these_statements", below));
  }

  private Value withIds(String type, Value object, Value id) {
    return Members.mapAttributes(
        type.equals("awk_thing") ? thing() : type.equals("awk_nest") ? nest() : names(),
        object,
        (attribute, value) ->
            attribute.writeOnly()
                ? Value.nullOf(value.type())
                : attribute.computed() && !value.isPresent() ? id : value);
  }

  @Override
  public CompletableFuture<Reply<Results.Planned>> plan(Requests.Plan request) {
    Value planned = withIds(request.type(), request.proposed(), Value.unknown(Type.STRING));
    // It is silent on an unknown zone, and replaces for a known one.
    List<dev.tenon.value.Path> replacing =
        request.type().equals("awk_thing") && planned.get("zone").isKnown()
            ? List.of(dev.tenon.value.Path.of("zone"))
            : List.of();
    return completedFuture(
        Reply.of(new Results.Planned(RemoteObject.of(planned), replacing, false)));
  }

  /** An id shows the length of the write-only token, and the token "refused-..." is an error. */
  @Override
  public CompletableFuture<Reply<Results.Applied>> apply(Requests.Apply request) {
    Value token = Members.attribute(request.config(), "token", Type.STRING);
    if (token.isPresent() && token.asString().startsWith("refused-")) {
      return completedFuture(
          Reply.failed(List.of(Diagnostic.error("Bad token", token.asString()))));
    }
    Value id = Value.of("id" + (token.isNull() ? 0 : token.asString().length()));
    return completedFuture(
        Reply.of(
            new Results.Applied(
                RemoteObject.of(withIds(request.type(), request.planned().value(), id)), false)));
  }

  @Override
  public CompletableFuture<Reply<Value>> readData(Requests.Evaluate request) {
    return completedFuture(
        Reply.of(
            Value.object(Map.of("key", request.config().get("key"), "id", Value.of("found")))));
  }
}
