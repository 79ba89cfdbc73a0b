package dev.tenon.client.internal.config;

import dev.tenon.value.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the root module's variables to a module source or a backend that uses them. */
public interface StaticInputs {
  /**
   * The value as it was given, or null if none was.
   *
   * @param declared all of the root module's variables
   */
  @Nullable Value valueOf(VariableBlock variable, Map<String, VariableBlock> declared);
}
