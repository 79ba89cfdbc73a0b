package dev.tenon.maven.internal.bindings;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The Java names in one type's file. Its shapes are all classes of the type's own, side by side, so
 * that no name grows with the depth. The shallowest has the first choice.
 */
final class ShapeNames {
  private record Named(ClassName name, int index, Map<String, String> methods) {}

  private final Map<Shape, Named> named = new HashMap<>();
  private final List<Shape> shapes = new ArrayList<>();
  private final Set<Shape> arguments = new HashSet<>();
  private final NameScope classes;

  ShapeNames(Shape root, ClassName type) {
    classes = NameScope.ofClasses(type.simpleName());
    add(root, type);
    for (int next = 0; next < shapes.size(); next++) {
      Shape parent = shapes.get(next);
      for (Slot slot : parent.slots()) {
        slot.form()
            .objects()
            .filter(shape -> !named.containsKey(shape))
            .ifPresent(shape -> add(shape, type.nestedClass(nameFor(slot, parent))));
      }
    }
    findArguments(root);
  }

  private String nameFor(Slot slot, Shape parent) {
    String own = NameScope.pascalCase(slot.name());
    return classes.take(own, classOf(parent).simpleName() + own);
  }

  private void add(Shape shape, ClassName name) {
    NameScope scope = NameScope.ofMethods("asAttribute", "at", "builder");
    Map<String, String> methods = new HashMap<>();
    shape.slots().forEach(slot -> methods.put(slot.name(), scope.takeMethod(slot.name())));
    named.put(shape, new Named(name, shapes.size(), methods));
    shapes.add(shape);
  }

  private void findArguments(Shape shape) {
    if (arguments.add(shape)) {
      shape.slots().stream()
          .filter(Slot::isArgument)
          .forEach(slot -> slot.form().objects().ifPresent(this::findArguments));
    }
  }

  /** In the order of their indexes, the root first. */
  List<Shape> shapes() {
    return shapes;
  }

  boolean needsBuilder(Shape shape) {
    return arguments.contains(shape);
  }

  ClassName classOf(Shape shape) {
    return requireNonNull(named.get(shape)).name();
  }

  ClassName builderOf(Shape shape) {
    return classOf(shape).nestedClass("Builder");
  }

  int indexOf(Shape shape) {
    return requireNonNull(named.get(shape)).index();
  }

  String methodOf(Shape shape, Slot slot) {
    return requireNonNull(requireNonNull(named.get(shape)).methods().get(slot.name()));
  }

  /** For more classes inside one shape's. */
  NameScope innerScope() {
    return classes.inner();
  }
}
