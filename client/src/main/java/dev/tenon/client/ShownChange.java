package dev.tenon.client;

import dev.tenon.client.internal.lifecycle.Proposal;
import dev.tenon.client.internal.workdir.Listing;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.lifecycle.ResultConsistency;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was planned for one object.
 *
 * @param config the arguments as they were resolved for the plan
 * @param forcing where a change forces the replacement
 * @param carried what the plan that found a replacement to be needed hands to that of the new
 *     object
 */
record ShownChange(
    Change.Action action,
    @Nullable Instance prior,
    ValueReference arguments,
    Value config,
    Proposal proposal,
    List<Path> forcing,
    Bytes carried) {
  /** Without a prior object, this is a creation. */
  static ShownChange plan(
      PluginObjects objects, @Nullable Instance prior, ValueReference arguments) {
    Value config = objects.validated(objects.config(arguments));
    List<Path> forcing = List.of();
    Bytes carried = Bytes.EMPTY;
    if (prior != null && !prior.isTainted()) {
      Proposal update = objects.planUpdate(prior, config);
      forcing = update.replacePaths();
      carried = update.planned().privateData();
      if (forcing.isEmpty()) {
        Change.Action action = update.changes() ? Change.Action.UPDATE : Change.Action.NONE;
        return new ShownChange(action, prior, arguments, config, update, forcing, carried);
      }
    }
    Change.Action action = prior == null ? Change.Action.CREATE : Change.Action.REPLACE;
    Proposal creation = objects.planCreate(config, carried);
    return new ShownChange(action, prior, arguments, config, creation, forcing, carried);
  }

  /** The plan to apply, now that the references are known. It keeps what was shown, or throws. */
  Proposal settled(PluginObjects objects) {
    Value known = objects.config(arguments);
    JavaArguments.requireKnown(objects.type().name(), known);
    if (known.equals(config)) {
      return proposal;
    }
    objects.validated(known);
    Proposal last =
        prior == null || action == Change.Action.REPLACE
            ? objects.planCreate(known, carried)
            : objects.planUpdate(prior, known);
    List<Object> problems =
        new ArrayList<>(
            ResultConsistency.check(
                objects.type().block(), proposal.planned().value(), last.planned().value()));
    last.replacePaths().forEach(path -> problems.add(path + ": now forces a replacement"));
    if (!problems.isEmpty()) {
      throw new TenonException(
          List.of(
              Diagnostic.error(
                  "Final plan differs from the plan",
                  "Now that its references are known, the plan for this %s is not the one that was shown:\n%s\n\nNothing was done to it. Plan again."
                      .formatted(objects.type().name(), Listing.of(problems)))));
    }
    return last;
  }
}
