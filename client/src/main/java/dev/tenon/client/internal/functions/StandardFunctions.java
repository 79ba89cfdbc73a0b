package dev.tenon.client.internal.functions;

import dev.tenon.client.internal.hcl.Function;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The built-in functions of one run, but for {@code try} and {@code can}. Safe on any thread. */
public final class StandardFunctions {
  private final Map<String, Function> loaded = new ConcurrentHashMap<>();

  public StandardFunctions(FunctionContext context) {}

  /** The function of this name, or null. */
  public @Nullable Function lookup(String name) {
    return loaded.get(name);
  }

  /** The name of every function, in order. */
  public List<String> names() {
    return List.of();
  }
}
