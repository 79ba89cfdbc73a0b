package dev.tenon.client.internal.engine.instance;

import dev.tenon.client.internal.config.PathPattern;
import dev.tenon.client.internal.config.paths.IgnoredChanges;
import dev.tenon.client.internal.engine.providers.Calls;
import dev.tenon.client.internal.engine.providers.Subject;
import dev.tenon.client.internal.engine.secrets.UnstoredParts;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.lifecycle.LegacyValues;
import dev.tenon.proto.internal.lifecycle.PlanValidity;
import dev.tenon.proto.internal.lifecycle.Problem;
import dev.tenon.proto.internal.lifecycle.Sameness;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A provider's plan for one object, checked against the configuration.
 *
 * @param prior as the provider was given it, and so is {@code config}
 * @param replacePaths where a change forces a replacement
 * @param changes whether there is anything for the provider to do
 */
public record Proposal(
    Value prior, Value config, RemoteObject planned, List<Path> replacePaths, boolean changes) {
  public static CompletableFuture<Proposal> toCreate(Calls calls, Value config, Bytes privateData) {
    RemoteObject none = new RemoteObject(calls.subject().absent(), privateData, null);
    return ask(calls, none, config)
        .thenApply(result -> new Proposal(none.value(), config, result.object(), List.of(), true));
  }

  public static CompletableFuture<Proposal> toUpdate(
      Calls calls, RemoteObject prior, Value written, List<PathPattern> resent) {
    Subject subject = calls.subject();
    UnstoredParts unstored = subject.unstored();
    Value ignoring =
        IgnoredChanges.apply(
            unstored.filled(prior.value(), written),
            written,
            subject.schema().block(),
            subject.lifecycle());
    Value config = unstored.configToSend(GzipSpelling.keep(prior.value(), ignoring), resent);
    Value sent = unstored.priorToSend(prior.value(), written, resent);
    return ask(calls, prior.withValue(sent), config)
        .thenApply(
            result -> {
              Value before = UnstoredParts.hide(unstored.mark(Marks.strip(sent)));
              Value after = UnstoredParts.hide(result.object().value());
              List<Path> replacing = new ArrayList<>();
              for (Path path : result.requiresReplace()) {
                if (differAt(path, before, after, subject, config)
                    || resent.stream().anyMatch(pattern -> isInside(path, pattern))) {
                  replacing.add(path);
                }
              }
              boolean same = after.isWhollyKnown() && Sameness.identical(before, after);
              return new Proposal(
                  sent,
                  config,
                  result.object(),
                  replacing.stream().distinct().toList(),
                  !same || !resent.isEmpty() || !replacing.isEmpty());
            });
  }

  private static boolean isInside(Path path, PathPattern pattern) {
    return !path.isRoot() && pattern.rootName().equals(Parts.nameOf(path.steps().get(0)));
  }

  private static boolean differAt(
      Path path, Value before, Value after, Subject subject, Value config) {
    Value old = Parts.at(before, path);
    Value planned = Parts.at(after, path);
    if (old == null || planned == null) {
      Value only = old == null ? planned : old;
      return only != null && !only.isNull();
    }
    return !planned.isWhollyKnown()
        || !Sameness.identical(old, planned)
        || SchemaValues.writeOnlyPaths(subject.schema().block(), config).contains(path);
  }

  private static CompletableFuture<Results.Planned> ask(
      Calls calls, RemoteObject prior, Value config) {
    Subject subject = calls.subject();
    Block schema = subject.schema().block();
    return calls
        .plan(prior, config)
        .thenApply(
            result -> {
              Value planned = result.object().value();
              if (!planned.isPresent()) {
                throw subject
                    .blame(
                        "Provider produced invalid plan",
                        List.of("the object is null or unknown as a whole"))
                    .exception();
              }
              if (result.legacy()) {
                planned =
                    prior.value().isNull()
                        ? planned
                        : IgnoredChanges.applyToPlan(
                            Marks.strip(prior.value()), planned, schema, subject.lifecycle());
                planned = subject.marked(SchemaValues.nullWriteOnly(schema, planned), config);
                LegacyValues.droppedZeros(schema, config, planned)
                    .forEach(
                        path -> calls.wiring().diagnostics().add(subject.place(droppedZero(path))));
              } else {
                planned = subject.marked(planned, config);
                List<Problem> problems = PlanValidity.check(schema, prior.value(), config, planned);
                if (!problems.isEmpty()) {
                  throw subject.blame("Provider produced invalid plan", problems).exception();
                }
              }
              return new Results.Planned(
                  result.object().withValue(planned), result.requiresReplace(), result.legacy());
            });
  }

  private static Diagnostic droppedZero(Path path) {
    return Diagnostic.warning(
            "Provider ignored an empty value",
            path
                + " is set to an empty or zero value, but the provider ignored it: it cannot tell such a value from one that is not set.")
        .atPath(path);
  }
}
