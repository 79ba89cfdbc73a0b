package dev.tenon.client.internal.engine.eval;

import static java.util.Objects.requireNonNull;

import dev.tenon.client.internal.address.Resource;
import dev.tenon.client.internal.config.Reference;
import dev.tenon.client.internal.config.Repetition;
import dev.tenon.client.internal.hcl.Evaluator;
import dev.tenon.client.internal.hcl.ForwardingScope;
import dev.tenon.client.internal.hcl.Projection;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets a provisioner call its object by the resource's name, as well as {@code self}. Elsewhere,
 * that name has no value until all of the block's instances are done.
 */
record OwnNameScope(InstanceScope outer, Resource own, Value self) implements ForwardingScope {
  @Override
  public Resolved resolve(Traversal traversal) {
    Resolved found = ownPart(traversal);
    return found == null ? outer.resolve(traversal) : found;
  }

  @Override
  public Resolved resolve(Traversal traversal, Projection projection) {
    Resolved found = ownPart(traversal);
    return found == null ? outer.resolve(traversal, projection) : found;
  }

  private @Nullable Resolved ownPart(Traversal traversal) {
    if (!(Reference.parse(traversal) instanceof Reference.ToResource named)
        || !named.resource().equals(own)) {
      return null;
    }
    Repetition repetition =
        requireNonNull(outer.module().config().resources().get(own)).repetition();
    Value key = repetition.isKeyed() ? traversal.keyAt(named.steps()) : null;
    if (key != null && outer.each().key().equals(RepetitionItem.keyOf(key))) {
      return new Resolved(self, named.steps() + 1);
    }
    if (repetition.isKeyed() && !hasOneInstance(repetition)) {
      throw Diagnostic.error(
              "Provisioner refers to other instances",
              "Tenon does not support a provisioner that uses other instances of its own resource. Write self for its own, or give the one that others need a block of its own.")
          .at(named.range())
          .exception();
    }
    Instances alone = new Instances(repetition, List.of(outer.each()), null);
    return new Resolved(alone.gather(each -> self), named.steps());
  }

  private boolean hasOneInstance(Repetition repetition) {
    Value all = Marks.strip(Evaluator.evaluate(requireNonNull(repetition.expression()), outer));
    return all.hasEntries()
        ? all.entries().size() == 1
        : all.hasElements()
            ? all.elements().size() == 1
            : all.isPresent() && Conversions.convert(all, Type.NUMBER).equals(Value.of(1));
  }
}
