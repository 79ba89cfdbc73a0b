package dev.tenon.client.internal.lifecycle;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.lifecycle.LegacyValues;
import dev.tenon.proto.internal.lifecycle.PlanValidity;
import dev.tenon.proto.internal.lifecycle.ProposedState;
import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.ProviderCapability;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Asks a provider for its plan, holds that to the configuration, and works out what it means. */
final class ChangePlanning {
  private static final String INVALID = "Provider produced invalid plan";

  private final CheckedCalls calls;
  private final ObjectType type;
  private final LifecycleDriver driver;

  ChangePlanning(CheckedCalls calls) {
    this.calls = calls;
    this.type = calls.type();
    this.driver = calls.driver();
  }

  CompletableFuture<Proposal> toCreate(Value config, Bytes privateData) {
    RemoteObject none = new RemoteObject(type.absent(), privateData, null);
    return ask(none, config)
        .thenApply(result -> checked(result, none.value(), config, UpdateHints.NONE))
        .thenApply(planned -> new Proposal(none.value(), config, planned, List.of(), true));
  }

  CompletableFuture<Proposal> toUpdate(RemoteObject prior, Value config, UpdateHints hints) {
    return ask(prior, config).thenApply(result -> update(result, prior.value(), config, hints));
  }

  CompletableFuture<Proposal> toDelete(RemoteObject prior) {
    if (!type.providerSchema().has(ProviderCapability.PLAN_DESTROY)) {
      return completedFuture(Proposal.toDelete(prior));
    }
    return ask(prior, type.absent())
        .thenApply(
            result -> {
              if (!result.object().value().isNull()) {
                throw calls
                    .blame(INVALID, List.of("it plans an object where one is to be destroyed"))
                    .exception();
              }
              return Proposal.toDelete(
                  new RemoteObject(prior.value(), result.object().privateData(), prior.identity()));
            });
  }

  private CompletableFuture<Results.Planned> ask(RemoteObject prior, Value config) {
    RemoteObject old = calls.bare(prior);
    Value wanted = calls.bare(config);
    Requests.Plan request =
        new Requests.Plan(
            type.name(),
            old,
            ProposedState.of(type.block(), old.value(), wanted),
            wanted,
            driver.context());
    return calls.ask(
        provider -> calls.driver().plan(provider, request, () -> provider.plan(request)));
  }

  private RemoteObject checked(
      Results.Planned result, Value prior, Value config, UpdateHints hints) {
    Block block = type.block();
    Value planned = result.object().value();
    if (!planned.isPresent()) {
      throw calls.blame(INVALID, List.of("the object is null or unknown as a whole")).exception();
    }
    if (result.legacy()) {
      planned =
          calls.marked(
              SchemaValues.nullWriteOnly(block, hints.legacyCorrection().apply(planned)), config);
      LegacyValues.droppedZeros(block, config, planned)
          .forEach(path -> calls.report(List.of(droppedZero(path))));
    } else {
      planned = calls.marked(planned, config);
      List<?> problems = PlanValidity.check(block, prior, config, planned);
      if (!problems.isEmpty()) {
        throw calls.blame(INVALID, problems).exception();
      }
    }
    return result.object().withValue(planned);
  }

  private Proposal update(Results.Planned result, Value prior, Value config, UpdateHints hints) {
    RemoteObject planned = checked(result, prior, config, hints);
    Value before = driver.comparable(driver.marked(Marks.strip(prior), type.absent()));
    Value after = driver.comparable(planned.value());
    List<Path> writeOnly =
        result.requiresReplace().isEmpty()
            ? List.of()
            : SchemaValues.writeOnlyPaths(type.block(), config);
    List<Path> replacing =
        result.requiresReplace().stream()
            .filter(
                path ->
                    differAt(path, before, after)
                        || writeOnly.contains(path)
                        || isResent(path, hints))
            .distinct()
            .toList();
    boolean same = after.isWhollyKnown() && Sameness.identical(before, after);
    return new Proposal(
        prior,
        config,
        planned,
        replacing,
        !same || !hints.resent().isEmpty() || !replacing.isEmpty());
  }

  private static boolean isResent(Path path, UpdateHints hints) {
    String argument = path.isRoot() ? null : Parts.nameOf(path.steps().get(0));
    return argument != null && hints.resent().contains(argument);
  }

  private static boolean differAt(Path path, Value before, Value after) {
    Value old = Parts.at(before, path);
    Value planned = Parts.at(after, path);
    if (old == null || planned == null) {
      Value only = old == null ? planned : old;
      return only != null && !only.isNull();
    }
    return !planned.isWhollyKnown() || !Sameness.identical(old, planned);
  }

  private static Diagnostic droppedZero(Path path) {
    return Diagnostic.warning(
            "Provider ignored an empty value",
            path
                + " is set to an empty or zero value, but the provider ignored it: it cannot tell such a value from one that is not set.")
        .atPath(path);
  }
}
