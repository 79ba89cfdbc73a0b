package dev.tenon.processor.internal;

import static javax.lang.model.element.Modifier.DEFAULT;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;

/** The source of one record's builder, and of the interface that gives it {@code with} methods. */
final class BuilderSource {
  private static final String WITH = "With";

  private final TypeElement record;
  private final Skeletons skeletons;
  private final ClassName built;
  private final ClassName name;

  BuilderSource(TypeElement record, Skeletons skeletons) {
    this.record = record;
    this.skeletons = skeletons;
    built = ClassName.get(record);
    name = ClassName.get(built.packageName(), String.join("", built.simpleNames()) + "Builder");
  }

  /** Whether it can be a schema, and its package can see it. Handlers and functions need none. */
  static boolean suits(TypeElement record) {
    return record.getTypeParameters().isEmpty()
        && isVisible(record.asType())
        && record.getRecordComponents().stream().allMatch(it -> isVisible(it.asType()))
        && record.getInterfaces().stream()
            .map(it -> ((DeclaredType) it).asElement().toString())
            .noneMatch(Skeletons::isOfSdk);
  }

  /** Whether a class is a builder from an earlier compilation. */
  static boolean wrote(TypeElement type) {
    return ElementFilter.typesIn(type.getEnclosedElements()).stream()
        .anyMatch(inner -> inner.getSimpleName().contentEquals(WITH));
  }

  private static boolean isVisible(TypeMirror type) {
    return switch (type.getKind()) {
      case ARRAY -> isVisible(((ArrayType) type).getComponentType());
      case WILDCARD ->
          Stream.of(((WildcardType) type).getExtendsBound(), ((WildcardType) type).getSuperBound())
              .allMatch(bound -> bound == null || isVisible(bound));
      case DECLARED ->
          withOuters(((DeclaredType) type).asElement())
                  .noneMatch(it -> it.getModifiers().contains(PRIVATE))
              && ((DeclaredType) type)
                  .getTypeArguments().stream().allMatch(BuilderSource::isVisible);
      default -> true;
    };
  }

  private static Stream<Element> withOuters(Element type) {
    return Stream.iterate(type, it -> it instanceof TypeElement, Element::getEnclosingElement);
  }

  ClassName name() {
    return name;
  }

  JavaFile file() {
    TypeSpec.Builder builder =
        TypeSpec.classBuilder(name)
            .addJavadoc("Makes a {@link $T} by naming its components.\n", built)
            .addOriginatingElement(record)
            .addAnnotation(unwarned())
            .addModifiers(FINAL);
    if (withOuters(record).allMatch(it -> it.getModifiers().contains(PUBLIC))) {
      builder.addModifiers(PUBLIC);
    }
    TypeSpec.Builder with =
        TypeSpec.interfaceBuilder(WITH)
            .addJavadoc("Let {@link $T} implement this, to give it these methods.\n", built)
            .addModifiers(PUBLIC);
    MethodSpec.Builder copy =
        MethodSpec.constructorBuilder()
            .addJavadoc("Starts with all that another record has.\n")
            .addModifiers(PUBLIC)
            .addParameter(built, "original");
    List<String> required = new ArrayList<>();
    RecordComponent[] declared = skeletons.load(record.asType()).getRecordComponents();
    for (int i = 0; i < declared.length; i++) {
      RecordComponentElement component = record.getRecordComponents().get(i);
      String field = declared[i].getName();
      FieldSpec.Builder held =
          FieldSpec.builder(TypeName.get(component.asType()).box(), field, PRIVATE);
      Omitted.valueOf(declared[i]).ifPresentOrElse(held::initializer, () -> required.add(field));
      builder.addField(held.build());
      copy.addStatement("this.$1N = original.$1N()", field);
      for (Shorthand form : Shorthand.allOf(component.asType())) {
        builder.addMethod(setter(field, form));
        with.addMethod(wither(field, form));
      }
    }
    builder
        .addMethod(
            MethodSpec.constructorBuilder()
                .addJavadoc("Starts with nothing set.\n")
                .addModifiers(PUBLIC)
                .build())
        .addMethod(copy.build())
        .addMethod(build(required))
        .addType(with.build());
    return JavaFile.builder(name.packageName(), builder.build())
        .addFileComment("Generated by tenon-processor from $L. Do not edit.", built.canonicalName())
        .build();
  }

  /** The record's own declaration is where such things are worth a warning. */
  private static AnnotationSpec unwarned() {
    AnnotationSpec.Builder annotation = AnnotationSpec.builder(SuppressWarnings.class);
    Stream.of("auxiliaryclass", "deprecation", "removal", "rawtypes", "exports", "NullAway")
        .forEach(warning -> annotation.addMember("value", "$S", warning));
    return annotation.build();
  }

  private MethodSpec setter(String field, Shorthand form) {
    return MethodSpec.methodBuilder(field)
        .addJavadoc("Sets {@code $L}.\n", field)
        .addModifiers(PUBLIC)
        .returns(name)
        .addParameter(form.type(), Shorthand.PARAMETER)
        .addStatement("this.$N = $L", field, form.wrapped())
        .addStatement("return this")
        .build();
  }

  private MethodSpec wither(String field, Shorthand form) {
    return MethodSpec.methodBuilder(
            "with" + Character.toUpperCase(field.charAt(0)) + field.substring(1))
        .addJavadoc("A copy with another {@code $L}.\n", field)
        .addModifiers(PUBLIC, DEFAULT)
        .returns(built)
        .addParameter(form.type(), Shorthand.PARAMETER)
        .addStatement(
            "return new $T($T.class.cast(this)).$N($N).build()",
            name,
            built,
            field,
            Shorthand.PARAMETER)
        .build();
  }

  private MethodSpec build(List<String> required) {
    MethodSpec.Builder build =
        MethodSpec.methodBuilder("build")
            .addJavadoc("Makes the record.\n")
            .addModifiers(PUBLIC)
            .returns(built);
    if (!required.isEmpty()) {
      build
          .addJavadoc(
              "\n@throws IllegalStateException naming each required component that is not set\n")
          .addStatement("$1T missing = new $1T($2S)", StringJoiner.class, ", ");
      for (String field : required) {
        build
            .beginControlFlow("if (this.$N == null)", field)
            .addStatement("missing.add($S)", field)
            .endControlFlow();
      }
      build
          .beginControlFlow("if (missing.length() > 0)")
          .addStatement(
              "throw new $T($S + missing)",
              IllegalStateException.class,
              built.simpleName() + " cannot be built without ")
          .endControlFlow();
    }
    CodeBlock arguments =
        record.getRecordComponents().stream()
            .map(BuilderSource::argument)
            .collect(CodeBlock.joining(",$W"));
    return build.addStatement("return new $T($L)", built, arguments).build();
  }

  /** A primitive is unboxed, lest it pick another of the record's constructors. */
  private static CodeBlock argument(RecordComponentElement component) {
    TypeName type = TypeName.get(component.asType());
    return type.isPrimitive()
        ? CodeBlock.of("this.$N.$TValue()", component.getSimpleName(), type)
        : CodeBlock.of("this.$N", component.getSimpleName());
  }
}
