package dev.tenon.client.internal.hcl;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a schema found in a body, in source order.
 *
 * @param remainder the body without all that the schema names
 */
public record Content(Map<String, Argument> arguments, List<BodyBlock> blocks, Body remainder) {
  public @Nullable Argument argument(String name) {
    return arguments.get(name);
  }

  /** The expression of an argument, or null if it is not written. */
  public @Nullable Expression expression(String name) {
    Argument argument = arguments.get(name);
    return argument == null ? null : argument.expression();
  }

  public List<BodyBlock> blocks(String type) {
    return blocks.stream().filter(block -> block.type().equals(type)).toList();
  }
}
