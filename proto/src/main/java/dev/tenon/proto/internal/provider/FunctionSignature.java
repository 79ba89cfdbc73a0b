package dev.tenon.proto.internal.provider;

import dev.tenon.proto.internal.schema.Docs;
import dev.tenon.value.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a provider's function is called. */
public record FunctionSignature(
    List<Parameter> parameters,
    @Nullable Parameter variadic,
    Type returns,
    String summary,
    Docs docs) {
  public record Parameter(
      String name, Type type, boolean allowsNull, boolean allowsUnknown, Docs docs) {}

  /** The parameter that takes the argument at this position; null if there are too many. */
  public @Nullable Parameter parameterAt(int position) {
    return position < parameters.size() ? parameters.get(position) : variadic;
  }
}
