package dev.tenon.client.internal.backend;

import dev.tenon.client.internal.extension.Extension;
import dev.tenon.client.internal.extension.Extensions;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.text.Quoting;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A type of backend. */
public interface BackendKind extends Extension {
  /**
   * Names every argument of OpenTofu's, used here or not, because the hash in the directory's
   * record covers them all. None is required, since {@code -backend-config} or a variable may
   * supply it.
   */
  Block schema();

  /**
   * The arguments that OpenTofu 1.11 lacks. While unset they stay out of the directory's record and
   * its hash, so that it can share the directory.
   */
  default Set<String> newerArguments() {
    return Set.of();
  }

  /** Checks the settings, but connects to nothing yet. */
  Workspaces open(BackendSettings settings);

  static BackendKind named(String type, @Nullable SourceRange range) {
    for (BackendKind kind : CoreBackend.values()) {
      if (kind.type().equals(type)) {
        return kind;
      }
    }
    return Extensions.find(BackendKind.class, type, "backend")
        .orElseThrow(
            () ->
                Diagnostic.error(
                        "Unsupported backend type",
                        "Tenon has no %s backend. It has local, azurerm, gcs, http, pg and s3."
                            .formatted(Quoting.quote(type)))
                    .at(range)
                    .exception());
  }
}
