package dev.tenon.sdk.internal.binding;

import dev.tenon.sdk.Computed;
import dev.tenon.sdk.WriteOnly;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/**
 * Where in a schema a record stands, which limits what its components may be.
 *
 * @param enclosing the records around it, outermost first
 */
record Position(
    Role role,
    List<Class<?>> enclosing,
    boolean inAttribute,
    boolean inSet,
    boolean inComputed,
    boolean inWriteOnly) {

  static Position root(Role role) {
    return new Position(role, List.of(), false, false, false, false);
  }

  boolean isRoot() {
    return enclosing.isEmpty();
  }

  /** The position of the records that a component holds. */
  Position inside(RecordComponent component) {
    List<Class<?>> longer = new ArrayList<>(enclosing);
    longer.add(component.getDeclaringRecord());
    return new Position(
        role,
        longer,
        inAttribute || !component.isAnnotationPresent(dev.tenon.sdk.Block.class),
        inSet,
        inComputed || component.getType() == Computed.class,
        inWriteOnly || component.isAnnotationPresent(WriteOnly.class));
  }

  Position withinSet() {
    return new Position(role, enclosing, inAttribute, true, inComputed, inWriteOnly);
  }

  Position plain() {
    return new Position(Role.PLAIN, enclosing, true, inSet, inComputed, false);
  }
}
