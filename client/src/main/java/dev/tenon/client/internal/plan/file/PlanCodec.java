package dev.tenon.client.internal.plan.file;

import dev.tenon.client.internal.address.Addresses;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.plan.Action;
import dev.tenon.client.internal.plan.DeferredWork;
import dev.tenon.client.internal.plan.Explanation;
import dev.tenon.client.internal.plan.OutputChange;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.plan.Reason;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.plan.Schemas;
import dev.tenon.client.internal.plan.Steps;
import dev.tenon.client.internal.state.State;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.value.Value;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan as bytes, but for its state, its variables and its steps. */
final class PlanCodec {
  private PlanCodec() {}

  static byte[] write(Plan plan) throws IOException {
    PlanOutput out = new PlanOutput();
    PlanOptions options = plan.options();
    out.text(options.mode());
    out.flag(options.refresh());
    out.list(options.targets(), out::text);
    out.list(options.excludes(), out::text);
    out.list(options.replace(), out::text);
    out.list(options.resend(), out::text);
    out.flag(options.generateConfig());
    out.list(plan.changes(), change -> writeChange(change, out));
    out.list(plan.drift(), change -> writeChange(change, out));
    out.list(
        plan.outputs(),
        output -> {
          out.text(output.name());
          out.text(output.action());
          out.value(output.before());
          out.value(output.after());
        });
    out.list(plan.withheldVariables(), out::text);
    out.list(
        plan.relevantAttributes(),
        attribute -> {
          out.text(attribute.resource());
          out.path(attribute.path());
        });
    out.text(plan.timestamp());
    out.flag(plan.errored());
    return out.bytes();
  }

  /** {@code deferred} is null unless the plan allowed deferral. */
  static Plan read(
      byte[] bytes,
      State prior,
      SortedMap<String, Value> variables,
      @Nullable List<DeferredWork> deferred,
      Map<ResourceInstance, Explanation> explanations,
      int unread,
      Schemas schemas)
      throws IOException {
    PlanInput in = new PlanInput(bytes);
    return new Plan(
        new PlanOptions(
                PlanMode.valueOf(in.text()),
                in.flag(),
                in.list(() -> Addresses.target(in.text())),
                in.list(() -> Addresses.target(in.text())),
                in.list(() -> Addresses.resourceInstance(in.text())),
                in.list(in::text),
                in.flag())
            .allowingDeferral(deferred != null),
        in.list(() -> readChange(in, schemas)),
        in.list(() -> readChange(in, schemas)),
        in.list(
            () -> new OutputChange(in.text(), Action.valueOf(in.text()), in.value(), in.value())),
        prior,
        variables,
        new TreeSet<>(in.list(in::text)),
        prior.checkResults(),
        in.list(() -> new Plan.RelevantAttribute(Addresses.resourceInstance(in.text()), in.path())),
        explanations,
        Instant.parse(in.text()),
        Steps.NONE,
        deferred == null ? List.of() : deferred,
        unread,
        in.flag());
  }

  private static void writeChange(ResourceChange change, PlanOutput out) throws IOException {
    out.text(change.instance());
    out.text(change.address().deposedKey());
    out.text(change.moved() ? change.previous() : "");
    out.text(change.provider());
    out.text(change.action());
    out.text(change.reason());
    out.value(change.before(), change.schema().block().type());
    out.value(change.after(), change.schema().block().type());
    out.list(change.replacePaths(), out::path);
    out.list(change.resentPaths(), out::path);
    ResourceChange.Importing importing = change.importing();
    out.flag(importing != null);
    if (importing != null) {
      out.text(importing.id());
      out.list(Stream.ofNullable(importing.identity()).toList(), out::value);
      out.text(importing.generatedConfig());
    }
    out.text(change.privateBase64());
  }

  private static ResourceChange readChange(PlanInput in, Schemas schemas) throws IOException {
    ResourceInstance instance = Addresses.resourceInstance(in.text());
    ObjectAddress address = new ObjectAddress(instance, in.text());
    String previous = in.text();
    ProviderAddress provider = Addresses.providerAddress(in.text());
    Schema schema =
        schemas.resource(provider.source(), instance.resource().mode(), instance.resource().type());
    return new ResourceChange(
        address,
        previous.isEmpty() ? instance : Addresses.resourceInstance(previous),
        provider,
        schema,
        Action.valueOf(in.text()),
        Reason.valueOf(in.text()),
        in.value(schema.block().type(), instance),
        in.value(schema.block().type(), instance),
        in.list(in::path),
        in.list(in::path),
        in.flag()
            ? new ResourceChange.Importing(
                in.text(), in.list(in::value).stream().findFirst().orElse(null), in.text())
            : null,
        in.text());
  }
}
