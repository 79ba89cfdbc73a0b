package dev.tenon.maven.internal.bindings;

import static java.util.stream.Collectors.toMap;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.google.common.base.Splitter;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.tenon.client.TypeSchema;
import dev.tenon.client.typed.Attribute;
import dev.tenon.client.typed.Binding;
import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.value.Value;
import java.util.Optional;

/**
 * The record of one type, with those of its shapes inside it. Each has one component, the object,
 * and reads an attribute when asked: a record of a component for each could have only 254.
 */
final class RecordClasses {
  /** A constant may have 65,535 bytes, and a character takes up to three. */
  private static final int LONGEST_CONSTANT = 20_000;

  private final ShapeNames names;
  private final boolean hasAccessors;

  private RecordClasses(ShapeNames names, boolean hasAccessors) {
    this.names = names;
    this.hasAccessors = hasAccessors;
  }

  /** Settings are never read back, and so need no accessors. */
  static TypeSpec write(
      String type, TypeSchema schema, ClassName name, String summary, boolean hasAccessors) {
    Shape root = Shape.of(schema);
    ShapeNames names = new ShapeNames(root, name);
    RecordClasses classes = new RecordClasses(names, hasAccessors);
    TypeSpec.Builder record =
        classes
            .record(root, summary + JavadocText.paragraphs(schema.description()))
            .addField(classes.binding(type, name));
    schema
        .deprecation()
        .ifPresent(
            advice ->
                record
                    .addJavadoc("$L", JavadocText.deprecated(advice))
                    .addAnnotation(Deprecated.class));
    for (Shape shape : names.shapes().subList(1, names.shapes().size())) {
      record.addType(
          classes.record(shape, "An object inside {@link " + name.simpleName() + "}.").build());
    }
    return record.build();
  }

  private TypeSpec.Builder record(Shape shape, String comment) {
    ClassName name = names.classOf(shape);
    TypeSpec.Builder record =
        TypeSpec.recordBuilder(name)
            .addModifiers(PUBLIC)
            .addJavadoc("$L\n", comment)
            .recordConstructor(
                MethodSpec.constructorBuilder()
                    .addParameter(attributeOf(ClassName.get(Value.class)), "asAttribute")
                    .build());
    if (names.needsBuilder(shape)) {
      new BuilderClasses(shape, names).addTo(record);
    }
    for (Slot slot : shape.slots()) {
      if (hasAccessors && !slot.isWriteOnly()) {
        record.addMethod(
            slot.method(names.methodOf(shape, slot), "Gives")
                .returns(attributeOf(slot.form().result(names)))
                .addStatement(
                    "return asAttribute.member($S, $L)", slot.name(), slot.form().decoder(names))
                .build());
      }
    }
    return record.addMethod(
        JavadocText.method(
                "toString", "Its attributes, without the sensitive ones.", Optional.empty())
            .addAnnotation(Override.class)
            .returns(String.class)
            .addStatement("return $S + asAttribute", name.simpleName())
            .build());
  }

  private FieldSpec binding(String type, ClassName name) {
    CodeBlock.Builder signature = CodeBlock.builder();
    Splitter.fixedLength(LONGEST_CONSTANT)
        .split(JsonCodec.text(Value.tuple(names.shapes().stream().map(this::signature).toList())))
        .forEach(piece -> signature.add(",\n$S", piece));
    return FieldSpec.builder(
            ParameterizedTypeName.get(ClassName.get(Binding.class), name), "BINDING", STATIC, FINAL)
        .initializer(
            "new $T<>($S, $T::new$>$>$L$<$<)", Binding.class, type, name, signature.build())
        .build();
  }

  private Value signature(Shape shape) {
    return Value.object(
        shape.slots().stream()
            .collect(toMap(Slot::name, slot -> Value.of(slot.form().signature(names)))));
  }

  private static TypeName attributeOf(TypeName type) {
    return ParameterizedTypeName.get(ClassName.get(Attribute.class), type);
  }
}
