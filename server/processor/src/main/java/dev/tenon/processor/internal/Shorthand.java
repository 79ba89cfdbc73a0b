package dev.tenon.processor.internal;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.OptionalComputed;
import dev.tenon.sdk.Sensitive;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.type.TypeMirror;

/**
 * One way to give a component's value: as it is declared, or without some of its wrappers.
 *
 * @param wrapped the expression that makes the declared type from the parameter
 */
record Shorthand(TypeName type, CodeBlock wrapped) {
  static final String PARAMETER = "value";

  private static final ClassName OPTIONAL = ClassName.get(Optional.class);
  private static final ClassName EITHER = ClassName.get(OptionalComputed.class);
  private static final Set<ClassName> WRAPPERS =
      Set.of(OPTIONAL, EITHER, ClassName.get(Computed.class), ClassName.get(Sensitive.class));

  static List<Shorthand> allOf(TypeMirror declared) {
    List<Shorthand> forms = new ArrayList<>();
    List<ClassName> peeled = new ArrayList<>();
    Set<TypeName> erasures = new HashSet<>();
    TypeName type = TypeName.get(declared);
    // Overloads must differ in more than their type arguments.
    while (erasures.add(type instanceof ParameterizedTypeName it ? it.rawType() : type)) {
      forms.add(new Shorthand(type, wrap(peeled)));
      if (type instanceof ParameterizedTypeName generic
          && WRAPPERS.contains(generic.rawType())
          && !(generic.typeArguments().get(0) instanceof WildcardTypeName)) {
        peeled.add(generic.rawType());
        TypeName inner = generic.typeArguments().get(0);
        type =
            generic.rawType().equals(EITHER) ? ParameterizedTypeName.get(OPTIONAL, inner) : inner;
      }
    }
    return forms;
  }

  /** Where there is an {@code Optional} to hold it, null is its empty. */
  private static CodeBlock wrap(List<ClassName> wrappers) {
    if (wrappers.isEmpty()) {
      return CodeBlock.of(PARAMETER);
    }
    ClassName outer = wrappers.get(0);
    CodeBlock inner = wrap(wrappers.subList(1, wrappers.size()));
    return outer.equals(OPTIONAL)
        ? CodeBlock.of("$1N == null ? $2T.empty() : $2T.of($3L)", PARAMETER, OPTIONAL, inner)
        : CodeBlock.of("$T.$N($L)", outer, outer.equals(EITHER) ? "from" : "of", inner);
  }
}
