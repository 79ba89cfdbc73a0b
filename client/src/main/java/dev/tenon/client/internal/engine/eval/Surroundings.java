package dev.tenon.client.internal.engine.eval;

import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.client.internal.hcl.Function;
import java.nio.file.Path;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * What expressions can see besides the configuration.
 *
 * @param startedIn {@code path.cwd}
 */
public record Surroundings(Path startedIn, String workspace, Functions functions) {
  /** The built-in functions and those of providers. */
  public interface Functions {
    @Nullable Function lookUp(ModuleConfig module, String name);

    Collection<String> names();
  }
}
