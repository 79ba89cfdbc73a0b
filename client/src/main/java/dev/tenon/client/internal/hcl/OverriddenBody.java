package dev.tenon.client.internal.hcl;

import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A body with that of an override file laid over it. */
record OverriddenBody(Body base, Body override) implements Body {
  @Override
  public Content content(BodySchema schema, Diagnostics diagnostics) {
    BodySchema lenient = withNothingRequired(schema);
    return merge(
        base.content(lenient, diagnostics),
        override.content(lenient, diagnostics),
        schema,
        diagnostics);
  }

  @Override
  public Content partialContent(BodySchema schema, Diagnostics diagnostics) {
    BodySchema lenient = withNothingRequired(schema);
    return merge(
        base.partialContent(lenient, diagnostics),
        override.partialContent(lenient, diagnostics),
        schema,
        diagnostics);
  }

  @Override
  public Map<String, Argument> justAttributes(Diagnostics diagnostics) {
    Map<String, Argument> merged = new LinkedHashMap<>(base.justAttributes(diagnostics));
    merged.putAll(override.justAttributes(diagnostics));
    return merged;
  }

  @Override
  public SourceRange range() {
    return base.range();
  }

  @Override
  public boolean hasBlock(String type) {
    return base.hasBlock(type) || override.hasBlock(type);
  }

  private Content merge(Content under, Content over, BodySchema schema, Diagnostics diagnostics) {
    Map<String, Argument> arguments = new LinkedHashMap<>(under.arguments());
    arguments.putAll(over.arguments());
    schema.reportMissing(arguments.keySet(), range(), diagnostics);
    Set<String> replaced = new HashSet<>();
    over.blocks().forEach(block -> replaced.add(yieldedType(block)));
    List<BodyBlock> blocks = new ArrayList<>(under.blocks());
    blocks.removeIf(block -> replaced.contains(yieldedType(block)));
    blocks.addAll(over.blocks());
    return new Content(arguments, blocks, under.remainder().overriddenBy(over.remainder()));
  }

  private static String yieldedType(BodyBlock block) {
    return block.type().equals("dynamic") && !block.labels().isEmpty()
        ? block.labels().get(0)
        : block.type();
  }

  private static BodySchema withNothingRequired(BodySchema schema) {
    return new BodySchema(schema.arguments(), Set.of(), schema.blocks());
  }
}
