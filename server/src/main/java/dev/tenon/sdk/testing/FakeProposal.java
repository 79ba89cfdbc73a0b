package dev.tenon.sdk.testing;

import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.Proposal;
import dev.tenon.sdk.Setting;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.planning.Components;
import dev.tenon.sdk.internal.planning.OpenProposal;
import dev.tenon.sdk.internal.planning.Planner;
import dev.tenon.sdk.internal.planning.Replacement;
import dev.tenon.sdk.internal.planning.UnstoredMembers;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Proposal} for a unit test of a plan hook. It is planned by the SDK's own rules.
 *
 * <pre>{@code
 * FakeProposal<Disk> proposal = call.proposeUpdate(large, small);
 * new Disks(api).plan(proposal, call);
 * assertTrue(proposal.replaces());
 * }</pre>
 *
 * @param <T> the resource's record
 */
public final class FakeProposal<T extends Record> implements Proposal<T> {
  private final Planner planner = new Planner(UnstoredMembers.NONE);
  private final RecordSchema shape;
  private final Value prior;
  private final Value config;
  private final OpenProposal open;

  FakeProposal(RecordSchema shape, @Nullable T prior, T config) {
    this(
        shape,
        prior == null ? Value.nullOf(shape.type()) : RecordValues.state(shape, prior),
        RecordValues.config(shape, config));
  }

  private FakeProposal(RecordSchema shape, Value prior, Value config) {
    this.shape = shape;
    this.prior = prior;
    this.config = config;
    open = new OpenProposal(shape, prior, config, planner.plan(shape, prior, config));
  }

  /**
   * A new proposal, in which what the user wrote for this component is known only after the apply.
   */
  public FakeProposal<T> withUnknown(Component<T, ?> component) {
    Member member = Components.member(shape, component);
    if (!member.has(MemberTrait.CONFIGURABLE)) {
      throw new IllegalArgumentException("Users cannot write " + member);
    }
    return new FakeProposal<>(
        shape,
        prior,
        Parts.update(config, Path.of(member.name()), old -> Value.unknown(member.codec().type())));
  }

  /**
   * What the plan now has for a component. It is {@code Omitted} if that is null.
   *
   * @throws IllegalStateException if the SDK would refuse what the hook has set
   */
  public <V> Setting<V> outcome(Component<T, V> component) {
    return open.setting(component, finish());
  }

  /**
   * Whether the hook, or a {@code RequiresReplace}, replaces the object.
   *
   * @throws IllegalStateException if the SDK would refuse what the hook has set
   */
  public boolean replaces() {
    Value planned = finish();
    Replacement replacement = new Replacement(UnstoredMembers.NONE);
    return prior.isPresent()
        && !(replacement.ofMarked(shape, prior, planned).isEmpty()
            && replacement.of(open.replacing(), prior, planned).isEmpty());
  }

  private Value finish() {
    Value planned = open.finish(planner);
    if (!open.problems().isEmpty()) {
      throw new IllegalStateException("The plan cannot stand. " + open.problems().get(0));
    }
    return planned;
  }

  @Override
  public Optional<T> prior() {
    return typed().prior();
  }

  @Override
  public Optional<T> planned() {
    return typed().planned();
  }

  @Override
  public <V> Setting<V> config(Component<T, V> component) {
    return typed().config(component);
  }

  @Override
  public <V> void set(Component<T, V> component, V value) {
    typed().set(component, value);
  }

  @Override
  public void setUnknown(Component<T, ?> component) {
    typed().setUnknown(component);
  }

  @Override
  public void requireReplace(Component<T, ?> component) {
    typed().requireReplace(component);
  }

  @SuppressWarnings("unchecked") // The shape is that of T.
  private Proposal<T> typed() {
    return (Proposal<T>) (Proposal<?>) open;
  }
}
