package dev.tenon.maven.internal.bindings;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.tenon.client.typed.Input;
import dev.tenon.client.typed.TypedArguments;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * The builder of one shape. Before it comes a class for each required argument, whose only way on
 * is to give that argument.
 */
record BuilderClasses(Shape shape, ShapeNames names) {
  void addTo(TypeSpec.Builder record) {
    ClassName builder = names.builderOf(shape);
    List<Slot> required =
        shape.slots().stream().filter(slot -> slot.use() == Slot.Use.REQUIRED).toList();
    NameScope scope = names.innerScope();
    List<ClassName> stages = new ArrayList<>();
    for (Slot slot : required) {
      String name = "Needs" + NameScope.pascalCase(slot.name());
      stages.add(builder.peerClass(scope.take(name, name)));
    }
    stages.add(builder);
    record.addMethod(
        JavadocText.method(
                "builder", "Starts the arguments. The required ones come first.", Optional.empty())
            .addModifiers(STATIC)
            .returns(stages.get(0))
            .addStatement("return $L", enter(stages.get(0), CodeBlock.of("new $T()", builder)))
            .build());
    for (int i = 0; i < required.size(); i++) {
      record.addType(stage(required.get(i), stages.get(i), stages.get(i + 1)));
    }
    record.addType(builder(builder));
  }

  private CodeBlock enter(ClassName stage, CodeBlock builder) {
    return stage.equals(names.builderOf(shape))
        ? builder
        : CodeBlock.of("new $T($L)", stage, builder);
  }

  private TypeSpec stage(Slot slot, ClassName name, ClassName next) {
    ClassName builder = names.builderOf(shape);
    CodeBlock onward =
        CodeBlock.of("new $T(given).$L(value)", builder, names.methodOf(shape, slot));
    return TypeSpec.classBuilder(name)
        .addModifiers(PUBLIC, STATIC, FINAL)
        .addJavadoc("Arguments that still lack <code>$L</code>.\n", JavadocText.escape(slot.name()))
        .addField(builder, "given", PRIVATE, FINAL)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(PRIVATE)
                .addParameter(builder, "given")
                .addStatement("this.given = given")
                .build())
        .addMethods(setters(slot, next, CodeBlock.of("return $L;\n", enter(next, onward))))
        .build();
  }

  private TypeSpec builder(ClassName name) {
    MethodSpec.Builder empty = MethodSpec.constructorBuilder().addModifiers(PRIVATE);
    if (shape.isPlain()) {
      shape.slots().forEach(slot -> empty.addStatement("set($S, null)", slot.name()));
    }
    TypeSpec.Builder builder =
        TypeSpec.classBuilder(name)
            .addModifiers(PUBLIC, STATIC, FINAL)
            .addJavadoc("The arguments, ready to use. A null leaves an argument out.\n")
            .superclass(
                ParameterizedTypeName.get(
                    ClassName.get(TypedArguments.class), names.classOf(shape)))
            .addMethod(empty.build())
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addModifiers(PRIVATE)
                    .addParameter(name, "original")
                    .addStatement("super(original)")
                    .build());
    for (Slot slot : shape.slots()) {
      if (slot.isArgument()) {
        builder.addMethods(
            setters(slot, name, CodeBlock.of("set($S, value);\nreturn this;\n", slot.name())));
      }
    }
    return builder.build();
  }

  private List<MethodSpec> setters(Slot slot, ClassName result, CodeBlock body) {
    Form form = slot.form();
    TypeName plain = form.parameter(names);
    List<TypeName> types = new ArrayList<>(List.of(plain));
    if (form.objects().isEmpty() && !plain.equals(ClassName.OBJECT)) {
      // As in HCL, another object's set can be given for a list.
      TypeName held =
          form instanceof Form.OfCollection many ? many.parameter(Collection.class, names) : plain;
      types.add(
          ParameterizedTypeName.get(ClassName.get(Input.class), WildcardTypeName.subtypeOf(held)));
    }
    return types.stream()
        .map(
            type ->
                slot.method(names.methodOf(shape, slot), "Sets")
                    .returns(result)
                    .addParameter(type, "value")
                    .addCode(body)
                    .build())
        .toList();
  }
}
