package dev.tenon.client.internal.moves;

import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.address.Target;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Checks each {@code moved} block in each instance of its module. */
final class MoveChecks {
  /** An end in one instance of its module. */
  private record Place(Target address, boolean whole) {}

  private record Claim(Place otherEnd, SourceRange range) {}

  private final Configuration configuration;
  private final Set<ResourceInstance> resources;
  private final Set<ModuleInstance> modules;
  private final Map<Place, Claim> bySource = new HashMap<>();
  private final Map<Place, Claim> byDestination = new HashMap<>();
  private final Map<SourceRange, Diagnostic> errors = new LinkedHashMap<>();

  MoveChecks(
      Configuration configuration, Set<ResourceInstance> resources, Set<ModuleInstance> modules) {
    this.configuration = configuration;
    this.resources = resources;
    this.modules = new TreeSet<>(modules);
    this.modules.add(ModuleInstance.ROOT);
  }

  List<Diagnostic> check(List<Move> moves) {
    Map<ModulePath, List<ModuleInstance>> instances =
        modules.stream().collect(Collectors.groupingBy(ModuleInstance::path));
    for (Move move : moves) {
      for (ModuleInstance module : instances.getOrDefault(move.module(), List.of())) {
        check(
            new Place(inside(module, move.block().from()), move.isWhole()),
            new Place(inside(module, move.block().to()), move.isWhole()),
            move.block().range());
      }
    }
    return List.copyOf(errors.values());
  }

  private void check(Place from, Place to, SourceRange range) {
    Claim sameSource = bySource.computeIfAbsent(from, place -> new Claim(to, range));
    Claim sameDestination = byDestination.computeIfAbsent(to, place -> new Claim(from, range));
    if (from.equals(to)) {
      report(range, "Redundant move statement", "It moves " + from.address() + " to itself.");
    } else if (isDeclared(from)) {
      report(
          range,
          "Moved object still exists",
          "%s is still declared, so it cannot have moved. Declare it as %s instead."
              .formatted(from.address(), to.address()));
    } else if (!sameSource.otherEnd().equals(to)) {
      report(
          range,
          "Ambiguous move statements",
          "%s cannot move both to %s and, as %s says, to %s."
              .formatted(
                  from.address(),
                  to.address(),
                  sameSource.range(),
                  sameSource.otherEnd().address()));
    } else if (!sameDestination.otherEnd().equals(from)) {
      report(
          range,
          "Ambiguous move statements",
          "%s cannot come both from %s and, as %s says, from %s."
              .formatted(
                  to.address(),
                  from.address(),
                  sameDestination.range(),
                  sameDestination.otherEnd().address()));
    }
  }

  private boolean isDeclared(Place place) {
    ModuleInstance module = place.address().module();
    Resource resource = place.address().resource();
    if (resource == null) {
      return place.whole()
          ? modules.contains(module.parent()) && configuration.call(module.path()) != null
          : modules.contains(module);
    }
    ResourceInstance instance = new ResourceInstance(module, resource, place.address().key());
    return place.whole()
        ? modules.contains(module) && configuration.resource(instance.config()) != null
        : resources.contains(instance);
  }

  private void report(SourceRange range, String summary, String detail) {
    errors.putIfAbsent(range, Diagnostic.error(summary, detail).at(range));
  }

  private static Target inside(ModuleInstance module, Target relative) {
    List<ModuleInstance.Step> steps = new ArrayList<>(module.steps());
    steps.addAll(relative.module().steps());
    return new Target(new ModuleInstance(steps), relative.resource(), relative.key());
  }
}
