package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.internal.binding.Decoder;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.declaration.ResourceType;
import dev.tenon.sdk.internal.planning.OpenProposal;
import dev.tenon.sdk.internal.planning.PlanHabits;
import dev.tenon.sdk.internal.planning.Planner;
import dev.tenon.sdk.internal.planning.Replacement;
import dev.tenon.sdk.internal.planning.UnstoredMembers;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans one instance of a resource. */
final class ResourcePlan {
  private final ResourceType type;
  private final Connection connection;
  private final Requests.Plan request;
  private final Value prior;
  private final Value config;
  private final UnstoredMembers unstored;
  private boolean foundNoHooks;

  ResourcePlan(ResourceType type, Connection connection, Requests.Plan request) {
    this.type = type;
    this.connection = connection;
    this.request = request;
    prior = request.prior().value();
    config = request.config();
    unstored = UnstoredMembers.at(type.shape(), request.context().unstored());
  }

  Results.@Nullable Planned run(Operation operation) throws Exception {
    operation.secrets().watch(type.shape(), prior);
    operation.secrets().watch(type.shape(), config);
    if (prior.isPresent()) {
      operation.loadPrivate(PrivateState.decode(request.prior().privateData()));
    }
    if (config.isNull()) {
      return operation.deferrable(result(type.absent(), List.of(), operation), this::planDelete);
    }
    if (!Validation.report(type.declared().check(prior, config), operation)) {
      return null;
    }
    Value planned = new Planner(unstored).plan(type.shape(), prior, config);
    Results.Planned adjusted =
        connection.mustPlanWithout(request.context())
            ? null
            : operation.deferrable(null, same -> adjust(planned, operation));
    return adjusted == null ? withoutHandler(planned, operation) : adjusted;
  }

  /**
   * Leaves room for what the handler will do when it plans again before the apply. An object that
   * does not change is not planned again, and an unknown would make it change in every plan.
   */
  private Results.Planned withoutHandler(Value planned, Operation operation) {
    RecordSchema shape = type.shape();
    PlanHabits habits = operation.habits();
    List<Path> replacing = replacing(planned, Set.of(), habits.updates());
    boolean changes =
        habits.sets() != null
            && (unstored.differ(shape.members(), prior, planned)
                || type.timeouts().differ(prior, planned));
    if (!changes || !habits.updates()) {
      return result(planned, replacing, operation);
    }
    Value open = habits.leaveOpen(shape, planned, config);
    return result(
        new Planner(unstored).afterChanges(shape, prior, config, open, Set.of()),
        replacing,
        operation);
  }

  /** Whether the run showed that plans of this type call none of the author's methods. */
  boolean foundNoHooks() {
    return foundNoHooks;
  }

  private Results.Planned planDelete(Operation operation) throws Exception {
    if (prior.isPresent() && !connection.mustPlanWithout(request.context())) {
      Resource<Record> resource = connection.handler(type.declared());
      if (OverriddenMethods.of(resource).plansDelete()) {
        resource.planDelete((Record) Decoder.prior(type.shape(), prior), operation);
      }
    }
    return result(type.absent(), List.of(), operation);
  }

  private Results.Planned adjust(Value plain, Operation operation) throws Exception {
    Resource<Record> resource = connection.handler(type.declared());
    OverriddenMethods abilities = OverriddenMethods.of(resource);
    foundNoHooks = !abilities.plans() && !abilities.plansDelete();
    OpenProposal proposal = new OpenProposal(type.shape(), prior, config, plain);
    resource.plan(proposal, operation);
    operation.setHabits(abilities.habits(operation.habits(), proposal.touched()));
    Value planned = proposal.finish(new Planner(unstored));
    operation.reportResult(proposal.problems());
    return result(
        planned, replacing(planned, proposal.replacing(), abilities.updates()), operation);
  }

  private List<Path> replacing(Value planned, Set<Member> named, boolean updates) {
    if (prior.isNull()) {
      return List.of();
    }
    Replacement replacement = new Replacement(unstored);
    Set<Path> paths = new LinkedHashSet<>(replacement.ofMarked(type.shape(), prior, planned));
    paths.addAll(replacement.of(named, prior, planned));
    if (!updates) {
      List<Member> all = type.shape().members();
      List<Member> arguments = all.stream().filter(it -> it.has(MemberTrait.CONFIGURABLE)).toList();
      paths.addAll(replacement.of(arguments, prior, planned));
      if (paths.isEmpty()) {
        paths.addAll(replacement.of(all, prior, planned));
      }
    }
    return List.copyOf(paths);
  }

  private Results.Planned result(Value planned, List<Path> replacing, Operation operation) {
    Bytes notes =
        prior.isPresent()
            ? operation.savePrivate().encode()
            : operation.savePrivate().encodeAsSuccessorOf(request.prior().privateData());
    RemoteObject object = new RemoteObject(planned, notes, type.identities().in(planned));
    return new Results.Planned(object, replacing, false);
  }
}
