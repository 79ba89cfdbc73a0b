package dev.tenon.client.internal.hcl;

import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.List;
import java.util.Map;

/**
 * The inside of a file or block, in either syntax. JSON does not tell arguments from blocks, so a
 * body is read by a schema. Each method reports every problem and returns what is sound.
 */
public interface Body {
  /** All that the schema names. Anything else is an error. */
  Content content(BodySchema schema, Diagnostics diagnostics);

  /** All that the schema names. Anything else is left in the remainder. */
  Content partialContent(BodySchema schema, Diagnostics diagnostics);

  /** Every argument, in source order, of a body that may hold no blocks. */
  Map<String, Argument> justAttributes(Diagnostics diagnostics);

  /** Where a diagnostic about the whole body, or about something missing from it, points. */
  SourceRange range();

  /** Whether a block of this type is certainly written here. JSON cannot tell, and says no. */
  boolean hasBlock(String type);

  /**
   * This body under an override file's: an argument replaces its namesake, and blocks, dynamic ones
   * included, replace all blocks of their type.
   */
  default Body overriddenBy(Body override) {
    return new OverriddenBody(this, override);
  }

  /** A body in which nothing is written. */
  static Body empty(SourceRange range) {
    return new NativeBody(List.of(), List.of(), range);
  }

  /** A body of native syntax. The arguments' names must differ. */
  static Body of(List<Argument> arguments, List<BodyBlock> blocks, SourceRange range) {
    return new NativeBody(List.copyOf(arguments), List.copyOf(blocks), range);
  }
}
