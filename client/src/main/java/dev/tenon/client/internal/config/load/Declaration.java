package dev.tenon.client.internal.config.load;

import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.BodyBlock;
import dev.tenon.client.internal.hcl.BodySchema;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A top-level block, followed by the blocks of override files that amend it. */
record Declaration(List<BodyBlock> layers) {
  Declaration(BodyBlock block) {
    this(List.of(block));
  }

  Declaration overriddenBy(BodyBlock override) {
    return new Declaration(Stream.concat(layers.stream(), Stream.of(override)).toList());
  }

  BodyBlock base() {
    return layers.get(0);
  }

  /** The last label. */
  String name() {
    return base().labels().get(base().labels().size() - 1);
  }

  SourceRange range() {
    return base().header();
  }

  Body body() {
    return layers.stream().map(BodyBlock::body).reduce(Body::overriddenBy).orElseThrow();
  }

  /**
   * The {@code lifecycle} block. Unlike other nested blocks, it is overridden one argument at a
   * time.
   */
  Body lifecycle(Problems problems) {
    BodySchema schema = BodySchema.EMPTY.block("lifecycle");
    List<Body> bodies = new ArrayList<>();
    for (BodyBlock layer : layers) {
      BodyBlock block =
          MetaArguments.atMostOne(
              layer.body().partialContent(schema, problems.diagnostics()), "lifecycle", problems);
      if (block != null) {
        bodies.add(block.body());
      }
    }
    return bodies.stream().reduce(Body::overriddenBy).orElseGet(() -> Body.empty(range()));
  }
}
