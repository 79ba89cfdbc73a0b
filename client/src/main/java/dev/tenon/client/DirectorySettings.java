package dev.tenon.client;

import dev.tenon.client.internal.address.Target;
import dev.tenon.client.internal.config.variables.VariableOption;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.session.Operation;
import dev.tenon.client.internal.state.StatePaths;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What a program has said about a {@link Directory}. Only a fresh copy is changed, before a
 * directory holds it.
 */
final class DirectorySettings {
  final Path path;
  final Map<String, String> environment;
  final List<VariableOption> variables = new ArrayList<>();
  final List<Target> targets = new ArrayList<>();
  final List<Target> excludes = new ArrayList<>();
  Duration lockTimeout = Duration.ZERO;
  Consumer<String> log = message -> {};
  Consumer<Activity> progress = activity -> {};
  boolean allowsDeferral;
  boolean enforcesProtection;

  DirectorySettings(Path path, Map<String, String> environment) {
    this.path = path;
    this.environment = new HashMap<>(environment);
  }

  DirectorySettings copy() {
    DirectorySettings copy = new DirectorySettings(path, environment);
    copy.variables.addAll(variables);
    copy.targets.addAll(targets);
    copy.excludes.addAll(excludes);
    copy.lockTimeout = lockTimeout;
    copy.log = log;
    copy.progress = progress;
    copy.allowsDeferral = allowsDeferral;
    copy.enforcesProtection = enforcesProtection;
    return copy;
  }

  PlanOptions planOptions(PlanMode mode) {
    return new PlanOptions(mode, true, targets, excludes, List.of(), List.of(), false)
        .allowingDeferral(allowsDeferral)
        .enforcingProtection(enforcesProtection);
  }

  Operation.Access access() {
    return new Operation.Access(Operation.Purpose.APPLY, StatePaths.DEFAULT, lockTimeout);
  }
}
