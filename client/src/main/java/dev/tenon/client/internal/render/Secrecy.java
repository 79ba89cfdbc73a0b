package dev.tenon.client.internal.render;

import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.plan.OutputChange;
import dev.tenon.client.internal.plan.Plan;
import dev.tenon.client.internal.plan.ResourceChange;
import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StoredOutput;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Whether sensitive values and their copies are shown. Ephemeral and unstored ones never are. */
public enum Secrecy {
  KEPT,
  /** As {@code -show-sensitive} asks. */
  LIFTED;

  /** A copy that is only for printing. */
  public Plan of(Plan plan) {
    return this == KEPT ? withCopiesMarked(plan) : with(plan, this::of, this::of);
  }

  private static Plan withCopiesMarked(Plan plan) {
    SensitiveCopies copies = new SensitiveCopies(plan.priorState(), plan.changes());
    Map<ObjectAddress, ResourceChange> drift = new HashMap<>();
    plan.drift().forEach(found -> drift.put(found.address(), found));
    return with(
        plan,
        change ->
            PlanText.isShown(change) ? copies.marked(change, drift.get(change.address())) : change,
        copies::marked);
  }

  private static Plan with(
      Plan plan, UnaryOperator<ResourceChange> change, UnaryOperator<OutputChange> output) {
    return new Plan(
        plan.options(),
        plan.changes().stream().map(change).toList(),
        plan.drift().stream().map(change).toList(),
        plan.outputs().stream().map(output).toList(),
        plan.priorState(),
        plan.variables(),
        plan.withheldVariables(),
        plan.checks(),
        plan.relevantAttributes(),
        plan.explanations(),
        plan.timestamp(),
        plan.steps(),
        plan.deferred(),
        plan.unread(),
        plan.errored());
  }

  /** The outputs, only for printing. */
  public SortedMap<String, StoredOutput> outputsOf(State state) {
    SensitiveCopies copies = new SensitiveCopies(state, List.of());
    SortedMap<String, StoredOutput> shown = new TreeMap<>(state.outputs());
    shown.replaceAll(
        (name, output) ->
            new StoredOutput(
                output.value(),
                this == KEPT && Marks.holdsSecret(copies.marked(output.markedValue()))));
    return shown;
  }

  private OutputChange of(OutputChange output) {
    return new OutputChange(
        output.name(), output.action(), of(output.before()), of(output.after()));
  }

  private ResourceChange of(ResourceChange change) {
    return new ResourceChange(
        change.address(),
        change.previous(),
        change.provider(),
        new Schema(change.schema().version(), of(change.schema().block())),
        change.action(),
        change.reason(),
        of(change.before()),
        of(change.after()),
        change.replacePaths(),
        change.resentPaths(),
        change.importing(),
        change.privateBase64());
  }

  Value of(Value value) {
    return this == KEPT ? value : Marks.remove(value, Marks::isSensitive);
  }

  Block of(Block block) {
    if (this == KEPT || !block.anyAttribute(Attribute.Flag.SENSITIVE)) {
      return block;
    }
    Map<String, Attribute> attributes = new HashMap<>(block.attributes());
    attributes.replaceAll((name, attribute) -> of(attribute));
    Map<String, Nested> blocks = new HashMap<>(block.blocks());
    blocks.replaceAll((name, nested) -> of(nested));
    return new Block(attributes, blocks, block.docs());
  }

  private Attribute of(Attribute attribute) {
    Set<Attribute.Flag> flags = new HashSet<>(attribute.flags());
    flags.remove(Attribute.Flag.SENSITIVE);
    Nested nested = attribute.nested();
    return new Attribute(
        attribute.type(), nested == null ? null : of(nested), flags, attribute.docs());
  }

  private Nested of(Nested nested) {
    return new Nested(
        nested.nesting(), of(nested.block()), nested.minItems(), nested.maxItems(), nested.keys());
  }
}
