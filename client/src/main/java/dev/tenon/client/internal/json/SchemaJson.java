package dev.tenon.client.internal.json;

import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.proto.internal.provider.FunctionSignature;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Docs;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Schema;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What {@code providers schema -json} prints. */
public final class SchemaJson {
  private final JsonOut out;

  private SchemaJson(JsonOut out) {
    this.out = out;
  }

  public static void print(Map<ProviderSource, ProviderSchema> providers, PrintWriter to) {
    Map<String, ProviderSchema> byName = new HashMap<>();
    providers.forEach((source, schema) -> byName.put(source.toString(), schema));
    JsonOut.line(
        to,
        out -> {
          out.field("format_version").text("1.0");
          out.optionalMap("provider_schemas", byName, new SchemaJson(out)::provider);
        });
  }

  private void provider(ProviderSchema provider) {
    out.field("provider").object(() -> schema(provider.provider()));
    types("resource_schemas", provider, Kind.RESOURCE);
    types("data_source_schemas", provider, Kind.DATA_SOURCE);
    types("ephemeral_resource_schemas", provider, Kind.EPHEMERAL);
    catalog(
        "functions",
        provider.functionNames(),
        name -> function(Objects.requireNonNull(provider.function(name))));
  }

  private void types(String field, ProviderSchema provider, Kind kind) {
    catalog(field, provider.names(kind), name -> schema(provider.require(kind, name)));
  }

  private void catalog(String field, Set<String> names, Consumer<String> fields) {
    out.optionalMap(
        field, names.stream().collect(Collectors.toMap(name -> name, name -> name)), fields);
  }

  private void schema(Schema schema) {
    out.field("version").number(schema.version());
    out.field("block").object(() -> block(schema.block()));
  }

  private void block(Block block) {
    out.optionalMap("attributes", block.attributes(), this::attribute);
    out.optionalMap(
        "block_types",
        block.blocks(),
        nested -> {
          out.field("block").object(() -> block(nested.block()));
          nesting(nested);
        });
    docs(block.docs());
  }

  private void attribute(Attribute attribute) {
    Nested nested = attribute.nested();
    if (nested == null) {
      out.field("type").type(attribute.type());
    } else {
      out.field("nested_type")
          .object(
              () -> {
                out.optionalMap("attributes", nested.block().attributes(), this::attribute);
                nesting(nested);
              });
    }
    docs(attribute.docs());
    for (Attribute.Flag flag : Attribute.Flag.values()) {
      out.optionalFlag(JsonOut.lowerCase(flag), attribute.flags().contains(flag));
    }
  }

  private void nesting(Nested nested) {
    out.field("nesting_mode").text(JsonOut.lowerCase(nested.nesting()));
    if (nested.minItems() > 0) {
      out.field("min_items").number(nested.minItems());
    }
    if (nested.maxItems() > 0) {
      out.field("max_items").number(nested.maxItems());
    }
    out.optionalTexts("set_keys", nested.keys());
  }

  private void docs(Docs docs) {
    out.optionalText("description", docs.description());
    out.field("description_kind").text(docs.markdown() ? "markdown" : "plain");
    out.optionalFlag("deprecated", docs.deprecated());
  }

  private void function(FunctionSignature function) {
    out.optionalText("description", function.docs().description());
    out.optionalText("summary", function.summary());
    out.optionalText("deprecation_message", function.docs().deprecationMessage());
    out.field("return_type").type(function.returns());
    out.optionalObjects("parameters", function.parameters(), this::parameter);
    FunctionSignature.Parameter variadic = function.variadic();
    if (variadic != null) {
      out.field("variadic_parameter").object(() -> parameter(variadic));
    }
  }

  private void parameter(FunctionSignature.Parameter parameter) {
    out.field("name").text(parameter.name());
    out.optionalText("description", parameter.docs().description());
    out.optionalFlag("is_nullable", parameter.allowsNull());
    out.field("type").type(parameter.type());
  }
}
