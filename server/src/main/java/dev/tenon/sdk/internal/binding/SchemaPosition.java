package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Inline;
import dev.tenon.sdk.WriteOnly;
import java.util.ArrayList;
import java.util.List;

/**
 * Where in a schema a record stands, which limits what its components may be.
 *
 * @param enclosing the records around it, outermost first
 */
record SchemaPosition(
    RecordRole role,
    List<Class<?>> enclosing,
    boolean isRoot,
    boolean inAttribute,
    boolean inCollection,
    boolean inSet,
    boolean inComputed,
    boolean inWriteOnly) {

  static SchemaPosition root(RecordRole role) {
    return new SchemaPosition(role, List.of(), true, false, false, false, false, false);
  }

  /** The position of the records that a component holds. An inlined one is where its holder is. */
  SchemaPosition inside(DeclaredComponent component) {
    List<Class<?>> longer = new ArrayList<>(enclosing);
    longer.add(component.owner());
    boolean isInlined = component.isAnnotationPresent(Inline.class);
    return new SchemaPosition(
        role,
        longer,
        isRoot && isInlined,
        inAttribute || !(isInlined || component.isAnnotationPresent(dev.tenon.sdk.Block.class)),
        inCollection,
        inSet,
        inComputed || component.getType() == Computed.class,
        inWriteOnly || component.isAnnotationPresent(WriteOnly.class));
  }

  SchemaPosition within(Nesting collection) {
    boolean set = inSet || collection == Nesting.SET;
    return new SchemaPosition(
        role, enclosing, isRoot, inAttribute, true, set, inComputed, inWriteOnly);
  }

  SchemaPosition plain() {
    return new SchemaPosition(
        RecordRole.PLAIN, enclosing, isRoot, true, inCollection, inSet, inComputed, false);
  }
}
