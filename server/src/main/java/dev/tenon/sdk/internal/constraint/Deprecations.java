package dev.tenon.sdk.internal.constraint;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.Deprecation;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.NestedRecords;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.List;

/** Warns of each deprecated thing that a configuration uses. */
public final class Deprecations {
  private Deprecations() {}

  public static List<Diagnostic> in(RecordSchema shape, Value config, String subject) {
    RuleContext root = new RuleContext(Path.ROOT, false, subject, new ArrayList<>());
    collect(shape, config, root);
    return root.found().stream().distinct().toList();
  }

  private static void collect(RecordSchema shape, Value object, RuleContext place) {
    if (!object.isPresent()) {
      return;
    }
    warn(shape.javaClass(), place);
    for (Member member : shape.members()) {
      NestedRecords nest = member.nest();
      boolean matters = nest != null || member.component().isAnnotationPresent(Deprecation.class);
      if (!matters || new Reference(List.of(member)).stateIn(object) != Reference.State.SET) {
        continue;
      }
      RuleContext inner = place.at(member);
      warn(member.component(), inner);
      if (nest != null && nest.isSingle()) {
        collect(nest.shape(), member.in(object), inner);
      } else if (nest != null) {
        Parts.forEach(
            member.in(object),
            (step, one) -> collect(nest.shape(), one, inner.then(nest.shown(step, one))));
      }
    }
  }

  private static void warn(AnnotatedElement element, RuleContext place) {
    Deprecation deprecation = element.getAnnotation(Deprecation.class);
    if (deprecation != null) {
      place.add(
          Diagnostic.warning(
              "Deprecated", place.name() + " is deprecated. " + deprecation.value()));
    }
  }
}
