package dev.tenon.testkit.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.IdentitySchema;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.testkit.internal.ProviderInstance;
import dev.tenon.testkit.internal.Respelling;
import dev.tenon.value.Value;
import java.util.List;
import java.util.function.Supplier;

/** Imports an applied object as if it were new, compares the two, and puts the state back. */
record ImportCheck(Bench bench, State applied, String address, List<String> ignored) {
  private static final String BLOCK_FILE = "tenon_testkit_import.tf";
  private static final String IDENTITY_FILE = ".identity.json";
  private static final String PLAN_FILE = ".plan-import";

  void byId(String id) {
    verify(
        () -> {
          bench.succeed("import", "-no-color", "--", address, id);
          return bench.state().object(address);
        });
  }

  /** Only an {@code import} block takes an identity. Its plan starts from what was imported. */
  void byIdentity() {
    bench.write(IDENTITY_FILE, JsonCodec.encode(identity(), identity().type()));
    String block = "import {\n  to = %s\n  identity = jsondecode(file(\"%s\"))\n}\n";
    bench.write(BLOCK_FILE, block.formatted(address, IDENTITY_FILE).getBytes(UTF_8));
    try {
      verify(
          () -> {
            bench.succeed("plan", "-no-color", "-out=" + PLAN_FILE);
            Value plan = Documents.parse(bench.succeed("show", "-json", PLAN_FILE));
            Value entry =
                plan.get("resource_changes").elements().stream()
                    .filter(it -> it.get("address").asString().equals(address))
                    .findFirst()
                    .orElseThrow();
            return Attributes.of(bench.schema(), entry, entry.get("change").get("before"));
          });
    } finally {
      bench.delete(BLOCK_FILE);
    }
  }

  /** On the SDK, an identity is a copy of some attributes. */
  private Value identity() {
    String type = applied.typeOf(address);
    IdentitySchema form = bench.schema().identity(type);
    if (form == null) {
      throw new AssertionError(type + " has no identity. Mark its components with @Identity.");
    }
    Value object = Marks.strip(applied.object(address).value());
    return Value.object(Maps.asMap(form.type().attributes().keySet(), object::get));
  }

  private void verify(Supplier<Attributes> importer) {
    Attributes created = applied.object(address);
    byte[] stored = bench.read(Bench.STATE_FILE);
    try {
      bench.succeed("state", "rm", address);
      List<Difference> differences = created.differences(respelled(created, importer.get()));
      differences.removeIf(found -> ignored.stream().anyMatch(found::isWithin));
      if (!differences.isEmpty()) {
        throw new AssertionError(
            "Importing "
                + address
                + " gave other attributes than applying it (applied -> imported):"
                + Difference.list(differences));
      }
    } finally {
      bench.write(Bench.STATE_FILE, stored);
    }
  }

  /** The provider is not configured, so the author's hooks take no part. */
  private Attributes respelled(Attributes created, Attributes imported) {
    try (ProviderInstance provider = bench.startProvider()) {
      Value value =
          Respelling.of(
              bench.schema(),
              applied.typeOf(address),
              Marks.strip(created.value()),
              Marks.strip(imported.value()),
              request -> provider.service().plan(request).join());
      return new Attributes(imported.block(), SchemaValues.markSensitive(imported.block(), value));
    }
  }
}
