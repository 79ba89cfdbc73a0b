package dev.tenon.client.internal.engine.providers;

import dev.tenon.client.internal.engine.schedule.EventLoop;
import dev.tenon.client.internal.engine.secrets.GoneValues;
import dev.tenon.client.internal.engine.secrets.Secrets;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import java.util.List;

/** What every call to a provider in one pass goes through. */
public record Wiring(
    EventLoop loop,
    Diagnostics diagnostics,
    Secrets secrets,
    GoneValues gone,
    ProviderProcesses processes) {
  /** Keeps warnings, and throws if there is an error. */
  public void report(List<Diagnostic> found) {
    for (Diagnostic diagnostic : found) {
      if (diagnostic.isError()) {
        throw new DiagnosticException(found);
      }
    }
    diagnostics.addAll(found);
  }
}
