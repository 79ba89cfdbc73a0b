package dev.tenon.processor.internal;

import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_RECORD;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.V17;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** The class file of one skeleton. It has just what the SDK looks at or calls while it checks. */
final class SkeletonFile {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Method PLAIN_CONSTRUCTOR = Method.getMethod("void <init>()");

  private final TypeElement type;
  private final Skeletons skeletons;
  private final Type self;
  private final Type parent;
  private final Set<Method> methods = new HashSet<>();
  private final ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_MAXS);

  SkeletonFile(TypeElement type, Skeletons skeletons) {
    this.type = type;
    this.skeletons = skeletons;
    self = skeletons.erased(type.asType());
    TypeMirror extended = type.getSuperclass();
    parent = extended.getKind() == TypeKind.NONE ? OBJECT : skeletons.erased(extended);
  }

  byte[] toBytes() {
    head();
    switch (type.getKind()) {
      case RECORD -> components();
      case ENUM -> constants();
      case CLASS -> method(ACC_PUBLIC, PLAIN_CONSTRUCTOR, null, this::constructParent);
      default -> {}
    }
    ElementFilter.methodsIn(type.getEnclosedElements()).forEach(this::hook);
    return file.toByteArray();
  }

  private void head() {
    // A record's own With interface is unresolved until its builder is written.
    String[] interfaces =
        type.getInterfaces().stream()
            .filter(it -> it.getKind() == TypeKind.DECLARED)
            .map(it -> skeletons.erased(it).getInternalName())
            .toArray(String[]::new);
    String variables =
        type.getTypeParameters().stream()
            .map(it -> it.getSimpleName() + ":" + OBJECT)
            .collect(joining());
    String signature = variables.isEmpty() ? null : "<" + variables + ">" + parent;
    file.visit(
        V17, access(type), self.getInternalName(), signature, parent.getInternalName(), interfaces);
    annotate(type, file::visitAnnotation);
    for (TypeMirror permitted : type.getPermittedSubclasses()) {
      file.visitPermittedSubclass(skeletons.erased(permitted).getInternalName());
    }
    nest(type);
    ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::nest);
  }

  private static int access(TypeElement type) {
    return ACC_PUBLIC
        | switch (type.getKind()) {
          case RECORD -> ACC_FINAL | ACC_RECORD;
          case ENUM -> ACC_ENUM;
          case CLASS -> canBeMade(type) ? 0 : ACC_ABSTRACT;
          default -> ACC_INTERFACE | ACC_ABSTRACT;
        };
  }

  /** Whether the real class has instances, and a constructor that takes nothing. */
  private static boolean canBeMade(TypeElement type) {
    return !type.getModifiers().contains(Modifier.ABSTRACT)
        && (!type.getNestingKind().isNested() || type.getModifiers().contains(Modifier.STATIC))
        && ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
            .anyMatch(it -> it.getParameters().isEmpty());
  }

  /** Messages use a class's simple name, which reflection finds here. */
  private void nest(TypeElement inner) {
    String name = skeletons.internalName(inner);
    String simple = inner.getSimpleName().toString();
    if (inner.getEnclosingElement() instanceof TypeElement outer) {
      file.visitInnerClass(name, skeletons.internalName(outer), simple, access(inner) | ACC_STATIC);
    } else if (inner.getNestingKind() == NestingKind.LOCAL) {
      file.visitOuterClass(OBJECT.getInternalName(), null, null);
      file.visitInnerClass(name, null, simple, access(inner) | ACC_STATIC);
    }
  }

  private void components() {
    List<VariableElement> fields =
        ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
            .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
            .toList();
    for (int i = 0; i < fields.size(); i++) {
      component(type.getRecordComponents().get(i), fields.get(i));
    }
    Method canonical = new Method("<init>", Type.VOID_TYPE, erased(fields));
    boolean isVarargs =
        ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
            .anyMatch(it -> it.isVarArgs() && signatureOf(it).equals(canonical));
    method(
        ACC_PUBLIC | (isVarargs ? ACC_VARARGS : 0),
        canonical,
        null,
        code -> {
          constructParent(code);
          for (int i = 0; i < fields.size(); i++) {
            code.loadThis();
            code.loadArg(i);
            code.putField(self, nameOf(fields.get(i)), canonical.getArgumentTypes()[i]);
          }
        });
    // Records in a set's @Default are hashed. They came from a set, so they all differ.
    method(ACC_PUBLIC, Method.getMethod("int hashCode()"), null, code -> code.push(0));
    method(ACC_PUBLIC, Method.getMethod("boolean equals(Object)"), null, code -> code.push(false));
  }

  private void component(Element component, VariableElement field) {
    String name = nameOf(field);
    Type erased = skeletons.erased(field.asType());
    String signature = skeletons.signature(field.asType());
    annotate(
        component,
        file.visitRecordComponent(name, erased.getDescriptor(), signature)::visitAnnotation);
    annotate(field, file.visitField(0, name, erased.getDescriptor(), null, null)::visitAnnotation);
    method(
        ACC_PUBLIC,
        new Method(name, erased, new Type[0]),
        null,
        code -> {
          code.loadThis();
          code.getField(self, name, erased);
        });
  }

  private void constants() {
    List<? extends Element> constants =
        type.getEnclosedElements().stream()
            .filter(it -> it.getKind() == ElementKind.ENUM_CONSTANT)
            .toList();
    for (Element constant : constants) {
      int access = ACC_PUBLIC | ACC_STATIC | ACC_ENUM;
      annotate(
          constant,
          file.visitField(access, nameOf(constant), self.getDescriptor(), null, null)
              ::visitAnnotation);
    }
    Method constructor = Method.getMethod("void <init>(String, int)");
    method(
        0,
        constructor,
        null,
        code -> {
          code.loadThis();
          code.loadArgs();
          code.invokeConstructor(parent, constructor);
        });
    method(
        ACC_PUBLIC | ACC_STATIC,
        new Method("values", "()[" + self),
        null,
        code -> {
          code.push(constants.size());
          code.newArray(self);
          for (int i = 0; i < constants.size(); i++) {
            code.dup();
            code.push(i);
            code.newInstance(self);
            code.dup();
            code.push(nameOf(constants.get(i)));
            code.push(i);
            code.invokeConstructor(self, constructor);
            code.arrayStore(self);
          }
        });
  }

  /** A function's {@code call} declares its result. A validator is there, and accepts anything. */
  private void hook(ExecutableElement method) {
    String name = nameOf(method);
    int arity = method.getParameters().size();
    TypeKind result = method.getReturnType().getKind();
    if (name.equals("call") && arity == 0 && !result.isPrimitive() && result != TypeKind.VOID) {
      String signature = "()" + skeletons.signature(method.getReturnType());
      method(ACC_PUBLIC, signatureOf(method), signature, code -> code.visitInsn(ACONST_NULL));
    } else if (name.equals("validate")
        && arity == 2
        && result == TypeKind.VOID
        && method.getModifiers().contains(Modifier.PUBLIC)) {
      method(ACC_PUBLIC, signatureOf(method), null, code -> {});
      Type[] parameters = {OBJECT, erased(method.getParameters())[1]};
      method(
          ACC_PUBLIC | ACC_BRIDGE, new Method(name, Type.VOID_TYPE, parameters), null, code -> {});
    }
  }

  private void constructParent(GeneratorAdapter code) {
    code.loadThis();
    code.invokeConstructor(parent, PLAIN_CONSTRUCTOR);
  }

  /** Of two methods with one descriptor, the first stands. */
  private void method(
      int access, Method method, @Nullable String signature, Consumer<GeneratorAdapter> body) {
    if (methods.add(method)) {
      GeneratorAdapter code = new GeneratorAdapter(access, method, signature, null, file);
      body.accept(code);
      code.returnValue();
      code.endMethod();
    }
  }

  private void annotate(Element element, BiFunction<String, Boolean, AnnotationVisitor> target) {
    for (AnnotationMirror annotation : element.getAnnotationMirrors()) {
      if (annotation.getAnnotationType().getKind() == TypeKind.DECLARED) {
        Type kind = skeletons.erased(annotation.getAnnotationType());
        if (Skeletons.isOfSdk(kind.getClassName())) {
          copy(annotation, target.apply(kind.getDescriptor(), true));
        }
      }
    }
  }

  private void copy(AnnotationMirror annotation, AnnotationVisitor target) {
    annotation.getElementValues().forEach((key, value) -> copy(nameOf(key), value, target));
    target.visitEnd();
  }

  private void copy(@Nullable String name, AnnotationValue given, AnnotationVisitor target) {
    Object value = given.getValue();
    if (value instanceof List<?> elements) {
      AnnotationVisitor array = target.visitArray(name);
      elements.forEach(element -> copy(null, (AnnotationValue) element, array));
      array.visitEnd();
    } else if (value instanceof AnnotationMirror inner) {
      Type kind = skeletons.erased(inner.getAnnotationType());
      copy(inner, target.visitAnnotation(name, kind.getDescriptor()));
    } else if (value.equals("<error>")) {
      throw new UnresolvedType(given);
    } else {
      target.visit(name, value instanceof TypeMirror named ? skeletons.erased(named) : value);
    }
  }

  private Method signatureOf(ExecutableElement method) {
    Type result = skeletons.erased(method.getReturnType());
    return new Method(nameOf(method), result, erased(method.getParameters()));
  }

  private Type[] erased(List<? extends VariableElement> variables) {
    return variables.stream().map(it -> skeletons.erased(it.asType())).toArray(Type[]::new);
  }

  private static String nameOf(Element element) {
    return element.getSimpleName().toString();
  }
}
