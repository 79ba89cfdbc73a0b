package dev.tenon.client.internal.engine;

import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.variables.GivenValue;
import dev.tenon.client.internal.hcl.Scope;
import dev.tenon.client.internal.host.ProviderHost;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.plan.Schemas;
import dev.tenon.client.internal.plan.file.SavedPlan;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StateStore;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import java.nio.file.Path;
import java.util.Map;

/** Validates, plans and applies one configuration. */
@SuppressWarnings("DoNotCallSuggester")
public final class Engine {
  public record Settings(
      Path directory, String workspace, Map<String, String> env, int parallelism) {}

  public Engine(
      Configuration configuration, ProviderHost host, Settings settings, Diagnostics diagnostics) {}

  public Schemas schemas() {
    throw new UnsupportedOperationException();
  }

  public void validate() {
    throw new UnsupportedOperationException();
  }

  public Plan plan(
      State state, PlanOptions options, Map<String, GivenValue> variables, Progress progress) {
    throw new UnsupportedOperationException();
  }

  public State apply(
      Plan plan, Map<String, GivenValue> variables, StateStore store, Progress progress) {
    throw new UnsupportedOperationException();
  }

  public void importObject(
      ResourceInstance address,
      String id,
      Map<String, GivenValue> variables,
      StateStore store,
      Progress progress) {
    throw new UnsupportedOperationException();
  }

  public Scope inspect(State state, Map<String, GivenValue> variables) {
    throw new UnsupportedOperationException();
  }

  public String graph() {
    throw new UnsupportedOperationException();
  }

  /** May be called from any thread. */
  public void interrupt() {
    throw new UnsupportedOperationException();
  }

  public Diagnostic scrub(Diagnostic diagnostic) {
    return diagnostic;
  }

  public void save(Plan plan, Path file, Map<String, String> notes) {
    throw new UnsupportedOperationException();
  }

  public Plan open(SavedPlan saved) {
    throw new UnsupportedOperationException();
  }

  public Plan openToApply(SavedPlan saved) {
    throw new UnsupportedOperationException();
  }
}
