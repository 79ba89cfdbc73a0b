package dev.tenon.client.internal.config.load;

import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.config.ModuleCall;

/** Finds, or fetches, a module whose source is not a local path. */
public interface ModuleLocator {
  /**
   * The module's directory, from the working directory. A {@code DiagnosticException} without a
   * range is reported at the call's source.
   */
  String locate(ModulePath path, ModuleCall call);
}
